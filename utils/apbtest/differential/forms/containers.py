"""C++ loops over containers.

The kernel wraps its arrays in containers, and hands them to a function that
holds the loop. Under `flag`, that function may get one container twice.
"""

from dataclasses import dataclass

from ..symbols import INT, LONG
from .kernel import Forms, Kernel, block, lines, main_loop, observe


@dataclass(frozen=True)
class Sequences:
    """The containers `in` and `out`, of the same size."""

    type: str
    parameters: str  # For `a`, which is `in`, and `b`, which is `out`.
    before: str
    after: str
    has_at: bool = True

    def around(self, *statements: str) -> str:
        return lines(self.before, *statements, self.after)


def _arrays(k: Kernel, length: str) -> tuple[str, str]:
    k.least_n = 0
    return k.array(length, needed="1"), k.array(length, needed="1")


def _sequences(k: Kernel, shape: str = "") -> Sequences:
    t = k.element.name
    shape = shape or k.one_of("vector", "vector", "vector", "span", "span", "array")
    length = "40" if shape == "array" else "n"
    a, b = _arrays(k, length)
    if shape == "span":
        kind = f"std::span<{t}>"
        before = f"{kind} in({a}, n), out({b}, n);"
        return Sequences(kind, f"std::span<const {t}> a, {kind} b", before, "", False)
    if shape == "array":
        kind = f"std::array<{t}, 40>"
        before = lines(
            f"{kind} in, out;",
            f"std::copy_n({a}, 40, in.begin());",
            f"std::copy_n({b}, 40, out.begin());",
        )
    else:
        kind = f"std::vector<{t}>"
        before = f"{kind} in({a}, {a} + n), out({b}, {b} + n);"
    after = f"std::copy(out.begin(), out.end(), {b});"
    return Sequences(kind, f"const {kind} &a, {kind} &b", before, after)


def _counted(k: Kernel, size: str, *body: str) -> str:
    index = k.one_of("size_t", "size_t", "int", "unsigned", "long")
    bound = size if index == "size_t" else f"({index}){size}"
    step = k.one_of("i++", "++i")
    return main_loop(f"for ({index} i = 0; i < {bound}; {step})", *body)


def _call(k: Kernel, s: Sequences, *body: str) -> str:
    """Defines a function of `a` and `b`, and gives the kernel that calls it."""
    k.definitions.append(block(f"void compute@({s.parameters})", *body))
    return s.around("compute@(flag ? out : in, out);")


def subscripts(k: Kernel) -> str:
    t, s = k.element.name, _sequences(k)
    source = k.one_of("a[i]", "a[i]", "a[a.size() - 1 - i]", "a.data()[i]", "a.front()")
    source = k.variant([source], ["b[i / 2]", "b.back()", "b[(i + 1) % b.size()]"])
    target = "b[i]"
    if s.has_at and k.chance(0.3):
        source, target = source.replace("a[i]", "a.at(i)"), "b.at(i)"
    value = k.value(source, "i")
    body = k.one_of(
        f"{target} = {value};",
        f"{target} = std::max<{t}>({value}, 7);",
        f"{target} = std::min({source}, {target});",
        f"{t} &cell = {target};\nconst {t} &x = {source};\ncell = {k.value('x')};",
    )
    return _call(k, s, _counted(k, k.one_of("a.size()", "b.size()"), body))


def ranges(k: Kernel) -> str:
    t, s = k.prefer_integers().name, _sequences(k)
    head, x = k.one_of(
        (f"for ({k.one_of('auto', t)} &x : b)", "x"),
        ("for (auto &&x : b)", "x"),
        ("for (auto p = b.begin(); p != b.end(); ++p)", "(*p)"),
        ("for (auto p = b.begin(), end = b.end(); p < end; p++)", "p[0]"),
        ("for (auto p = b.rbegin(); p != b.rend(); ++p)", "(*p)"),
    )
    body = k.variant(
        [
            f"{x} = {k.value(x)};",
            f"{x} = {k.value(x, 'a[0]')};",
            f"{x} = {k.value('a[at]', x)}; at++;",
            f"total += {k.value(x)};",
            f"total = std::max(total, {x});",
            f"if ({x} < 20) continue; {x} = 20;",
        ],
        [
            f"{x} = {k.value(x, 'b[0]')};",
            f"total += {k.value(x)}; {x} = total;",
            f"if ({x} > 20) b[at++] = {k.value(x)};",
            f"std::swap(total, {x});",
        ],
    )
    results = lines(observe(k.element, "total"), observe(LONG, "at"))
    start = lines(f"{t} total = 1;", "size_t at = 0;")
    return _call(k, s, start, main_loop(head, body), results)


def lambdas(k: Kernel) -> str:
    t, s = k.element.name, _sequences(k)
    value = k.value("x", "bias")
    function = k.variant(
        [f"[{capture}]({t} x) {{ return {value}; }}" for capture in ("=", "&", "bias")]
        + [f"[&](auto x) {{ return {k.value('x', 'a[0]')}; }}"],
        [
            f"[&]({t} x) {{ return bias = {value}; }}",
            f"[=]({t} x) mutable {{ return bias = {value}; }}",
            f"[&](auto x) {{ return {k.value('x', 'b[0]')}; }}",
        ],
    )
    loop = _counted(k, "b.size()", "b[i] = f(a[i]);")
    if k.chance(0.5):
        head = k.one_of("[&]()", "[&, f]() mutable", "[&](auto...)")
        loop = lines(block(f"auto run = {head}", loop) + ";", "run();")
    start = f"{t} bias = 3;\nauto f = {function};"
    return _call(k, s, start, loop, k.maybe(observe(k.element, "bias")))


def methods(k: Kernel) -> str:
    t, s = k.prefer_integers().name, _sequences(k, "vector")
    is_inside = k.chance(0.5)
    owner = k.maybe("this->", 0.2) if is_inside else "grid."
    value = k.value("a[i]", f"{owner}scale()")
    body = k.variant(
        [f"{owner}cell(i) = {value};", f"{owner}set(i, {value});"]
        + [f"{owner}add({value});"]
        + [f"cells[i] = {value};", f"total += {value};"] * is_inside,
        [
            f"{owner}add({value}); {owner}set(i, {owner}sum());",
            f"{owner}set(i, {value}); {owner}rescale({owner}cell(i));",
            f"{owner}cell(i / 2) = {value};",
        ],
    )
    loop = _counted(k, f"{owner}size()", body)
    members = [
        f"{s.type} cells;",
        f"{t} factor = 2, total = 0;",
        "public:",
        f"explicit Grid@(const {s.type} &start) : cells(start) {{}}",
        "size_t size() const { return cells.size(); }",
        f"const {s.type} &all() const {{ return cells; }}",
        f"{t} &cell(size_t at) {{ return cells[at]; }}",
        f"{t} scale() const {{ return factor; }}",
        f"{t} sum() const {{ return total; }}",
        f"void set(size_t at, {t} x) {{ cells[at] = x; }}",
        f"void add({t} x) {{ total += x; }}",
        f"void rescale({t} x) {{ factor = x; }}",
        block(f"void update(const {s.type} &a)", loop) * is_inside,
    ]
    k.definitions.append(block("class Grid@", *members) + ";")
    signature = f"void compute@(Grid@ &grid, const {s.type} &a)"
    k.definitions.append(block(signature, "grid.update(a);" if is_inside else loop))
    return s.around(
        "Grid@ grid(out);",
        "compute@(grid, flag ? grid.all() : in);",
        "out = grid.all();",
        observe(k.element, "grid.sum()", "grid.scale()"),
    )


def nested(k: Kernel) -> str:
    k.most_n = 500
    a, b = _arrays(k, "n * m")
    kind = f"std::vector<std::vector<{k.element.name}>>"
    source = k.variant(["a[i]", "a[i]", "a[a.size() - 1 - i]", "b[i]"], ["b[i / 2]"])
    store = f"b[i][j] = {k.value(f'{source}[j]', 'j')};"
    inner = block("for (size_t j = 0; j < b[i].size(); j++)", store)
    loop = _counted(k, "b.size()", inner)
    if k.chance(0.3):
        value = k.value("x", k.variant(["row[0]", "a[0][0]"], ["b[0][0]"]))
        inner = block("for (auto &x : row)", f"x = {value};")
        loop = main_loop("for (auto &row : b)", inner)
    before = lines(
        f"{kind} in, out;",
        k.each(
            "i",
            "n",
            f"in.emplace_back({a} + i * m, {a} + i * m + m);",
            f"out.emplace_back({b} + i * m, {b} + i * m + m);",
        ),
    )
    after = f"for (auto &row : out) for (auto x : row) {observe(k.element, 'x')}"
    return _call(k, Sequences(kind, f"const {kind} &a, {kind} &b", before, after), loop)


def templates(k: Kernel) -> str:
    """One loop for several types. The elements of a vector<bool> share words."""
    k.element = INT
    a, b = _arrays(k, "n")
    body = k.one_of("b[i] = a[i] > T(0);", "b[i] = a[i];", "if (a[i]) b[i] = T(1);")
    loop = k.one_of(
        _counted(k, "b.size()", body), main_loop("for (auto &&x : b)", "x = !x;")
    )
    signature = "void compute@(const std::vector<T> &a, std::vector<T> &b)"
    k.definitions.append(block(f"template <class T> {signature}", loop))
    kinds = k.random.sample(["int", "double", "unsigned char"], k.number(1, 2))
    kinds += ["bool"] * k.near_miss
    k.random.shuffle(kinds)
    uses = [
        lines(
            "{",
            f"std::vector<{kind}> in({a}, {a} + n), out({b}, {b} + n);",
            "compute@(flag ? out : in, out);",
            f"for ({kind} x : out) observe_real(x);",
            "}",
        )
        for kind in kinds
    ]
    return lines(*uses)


def scratch_vector(k: Kernel) -> str:
    t, s = k.element.name, _sequences(k)
    k.most_n = 2000
    value = k.value("a[i]", "j")
    each = "for (int j = 0; j < 5; j++)"
    fill = k.variant(
        [
            f"{each} work[j] = {value};",
            f"{each} work[j] = {value};",
            f"work.assign(5, 1); {each} work[j] += {value};",
            f"work.clear(); {each} work.push_back({value});",
            "std::fill(work.begin(), work.end(), 0); work[i % 5] = a[i];",
        ],
        [
            f"{each} if ((i + j) % 3) work[j] = {value};",
            f"{each} work[j] += {value};",
            "work.resize(i % 5 + 1); work[i % 5] = a[i];",
            "if (work.size() < 9) work.push_back(a[i]);",
        ],
    )
    declaration = f"std::vector<{t}> work(5);"
    is_inside = not k.near_miss and k.chance(0.3)
    loop = _counted(
        k,
        "b.size()",
        declaration * is_inside,
        fill,
        f"{t} total = 0;",
        f"for ({t} x : work) total = {k.value('total', 'x')};",
        "b[i] = total;",
    )
    if is_inside:
        return _call(k, s, loop)
    after = k.maybe(observe(k.element, "work.back()"), 0.3)
    return _call(k, s, declaration, loop, after)


FORMS: Forms = {
    subscripts: 4,
    ranges: 4,
    lambdas: 3,
    methods: 3,
    nested: 2,
    templates: 2,
    scratch_vector: 2,
}
