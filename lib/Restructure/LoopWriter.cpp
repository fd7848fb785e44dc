#include "LoopWriter.h"
#include "Kernel.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"
#include <isl/union_map.h>

using namespace llvm;

namespace apb {

using Value = Expressions::Value;

static std::string counterName(unsigned Counter) {
  return "c" + std::to_string(Counter);
}

/// \p S for any value of \p Counter.
static IslSet without(const IslSet &S, unsigned Counter) {
  int At = isl_set_find_dim_by_name(S.get(), isl_dim_param,
                                    counterName(Counter).c_str());
  return At < 0 ? S : isl_set_project_out(S.copy(), isl_dim_param, At, 1);
}

/// Whether \p Code is one statement, which needs no braces after a header.
static bool isOneStatement(const Lines &Code) {
  ArrayRef<std::string> Rest = ArrayRef(Code).drop_while(
      [](StringRef Line) { return Line.starts_with("#pragma omp"); });
  if (Rest.size() == 1)
    return !StringRef(Rest[0]).starts_with("if") &&
           !StringRef(Rest[0]).contains("//");
  return !Rest.empty() && StringRef(Rest[0]).starts_with("for (int ") &&
         all_of(Rest.drop_front(), [](StringRef Line) {
           return Line.starts_with("\t") || Line == "}";
         });
}

static void appendBlock(Lines &To, const std::string &Header,
                        const Lines &Body) {
  bool Braces =
      Header.empty() || !Header.starts_with("for") || !isOneStatement(Body);
  To.push_back(Header.empty() ? "{" : Braces ? Header + " {" : Header);
  appendIndented(To, Body);
  if (Braces)
    To.emplace_back("}");
}

namespace {
struct Scope {
  /// What is known of the parameters.
  IslSet Context;
  /// For each statement: its instances within the enclosing loops' iterations.
  std::vector<IslSet> Domains;

  /// By position: the text of the indices that are fixed.
  std::map<unsigned, std::string> Indices;
};

struct Writer {
  Relations &Nest;
  StatementText &Text;
  Expressions &Printer;
  WrittenLoops Result;
  std::map<unsigned, std::string> Counters;
  unsigned Depth = 0;
  bool Failed = false;

  static IslBuild builder(const Scope &In) {
    return isl_ast_build_from_context(In.Context.copy());
  }

  /// Empty if \p Condition always holds.
  std::string test(const IslSet &Condition, const Scope &In, Lines &Before) {
    if (isl_set_is_subset(In.Context.get(), Condition.get()) == isl_bool_true)
      return "";
    IslSet Open =
        isl_set_coalesce(isl_set_gist(Condition.copy(), In.Context.copy()));
    return Printer
        .print(isl_ast_build_expr_from_set(builder(In).get(), Open.copy()),
               Before)
        .Text;
  }

  std::vector<std::string> indicesOf(unsigned Statement,
                                     const Scope &In) const {
    std::vector<std::string> Values(Nest.depthOf(Statement));
    for (const auto &[Position, Name] : In.Indices)
      Values[Position] = Name;
    return Values;
  }

  Lines statement(unsigned Number, const Scope &In, bool IsAlone) {
    Lines Out;
    IslSet Runs = whenNonEmpty(In.Domains[Number]);
    if (isEmpty(Runs & In.Context))
      return Out;
    std::string Test = test(Runs, In, Out);
    Lines Own = Text.statement(Number);
    Lines Body = Text.withScope(Number, indicesOf(Number, In), Own);
    bool Declares =
        Body.size() > Own.size() ||
        any_of(Nest.Nest.Statements[Number].Parts,
               [](const BodyStatement *P) { return !P->Declares.empty(); });
    if (!Test.empty() || (Declares && (!IsAlone || Body.size() == 1)))
      appendBlock(Out, Test.empty() ? "" : "if (" + Test + ")", Body);
    else
      append_range(Out, Body);
    return Out;
  }

  Lines storage(const Node &Block, const Scope &In) {
    const Temporary &Held = Nest.Nest.Temporaries[Block.Variable];
    std::string Name = Printer.freshName(Held.Name);
    std::string Declaration = Held.Type.Name + " " + Name;
    for (const auto &[Loop, Part] : Block.Tiles) {
      Declaration += formatv("[{0}]", Part.Size);
      Name +=
          formatv("[(int){0} - {1} * {2}]", Nest.Nest.Loops[Loop].Source->Index,
                  Part.Size, Counters[Part.Counter]);
      if (Nest.Nest.Loops[Loop].Source->IndexType.Name == "int")
        Name.erase(Name.rfind("(int)"), 5);
    }
    Text.Storage[Block.Variable] = Name;
    Lines Out = {Declaration + ";"};
    append_range(Out, sequence(Block.Body, In, false));
    return Out;
  }

  Lines kernel(const Node &Kernel, const Scope &In) {
    SmallVector<IslSet> Domains;
    for (unsigned S : Kernel.Statements)
      Domains.push_back(In.Domains[S]);
    KernelTile Tile(Nest, Kernel, Domains);
    if (isEmpty(Tile.Suits & In.Context))
      return sequence(Kernel.Body, In, false);
    Lines Out;
    std::string Test = test(Tile.Suits, In, Out);
    Scope Within = In;
    Within.Context =
        In.Context &
        IslSet(isl_set_from_basic_set(isl_set_simple_hull(Tile.Suits.copy())));
    Lines Body;
    auto Limit = [&](unsigned Loop, bool Last) {
      IslSet Box =
          isl_set_intersect_params(Tile.Box.copy(), Within.Context.copy());
      isl_pw_aff *End = (Last ? isl_set_dim_max : isl_set_dim_min)(
          Box.copy(), static_cast<int>(Nest.positionOf(Loop)));
      std::string Found =
          Printer
              .print(isl_ast_build_expr_from_pw_aff(builder(Within).get(), End),
                     Body)
              .Text;
      std::string Name = Printer.freshName(Nest.Nest.Loops[Loop].Source->Index +
                                           (Last ? "_last" : "_first"));
      Body.push_back("const int " + Name + " = " + Found + ";");
      return Name;
    };
    const Shape &Form = Kernel.Form;
    KernelLimits Limits{Limit(Form.Outer, false), Limit(Form.Outer, true),
                        Limit(Form.Summed, false), Limit(Form.Summed, true),
                        Limit(Form.Inner, false)};
    append_range(Body, writeKernel(Nest, Kernel, Limits,
                                   indicesOf(Kernel.Statements[0], In), Text,
                                   Printer));
    appendBlock(Out, Test.empty() ? "" : "if (" + Test + ")", Body);
    if (Lines Rest = Test.empty() ? Lines() : sequence(Kernel.Body, In, true);
        !Rest.empty()) {
      Out.pop_back();
      appendBlock(Out, "} else", Rest);
    }
    return Out;
  }

  /// \p Domain without what the indices that are not fixed add to the limits of
  /// \p Loop, which are then shorter to write; or itself, if it needs them.
  IslSet loosened(const IslSet &Domain, const Node &Loop,
                  const Scope &Inside) const {
    IslSet Loose = Domain;
    for (int Position = 0; Position < isl_set_dim(Domain.get(), isl_dim_set);
         ++Position)
      if (!Inside.Indices.contains(Position))
        Loose = isl_set_drop_constraints_involving_dims(
            Loose.copy(), isl_dim_set, Position, 1);
    unsigned Own = Nest.positionOf(Loop.Loop.value_or(0));
    IslSet Probe = without(Loose, Loop.Counter);
    return isl_set_dim_has_lower_bound(Probe.get(), isl_dim_set, Own) ==
                       isl_bool_true &&
                   isl_set_dim_has_upper_bound(Probe.get(), isl_dim_set, Own) ==
                       isl_bool_true
               ? Loose
               : Domain;
  }

  /// The values of the counter of \p Loop for which any statement may run.
  IslSet valuesOf(const Node &Loop, const Scope &Inside) const {
    bool IsStrided =
        Loop.Loop && std::abs(Nest.Nest.Loops[*Loop.Loop].Step) != 1;
    IslSet All;
    for (unsigned S : Loop.Statements) {
      IslSet Own = whenNonEmpty(Loop.IsLoose && !IsStrided
                                    ? loosened(Inside.Domains[S], Loop, Inside)
                                    : Inside.Domains[S]);
      for (unsigned Counter : Loop.Hidden)
        Own = without(Own, Counter);
      Own = IsStrided ? Own : isl_set_remove_divs(Own.copy());
      All = All.get() ? All | Own : Own;
    }
    return isl_set_coalesce(All.copy());
  }

  /// What is the same for all nodes of one loop's AST.
  struct Generation {
    const Node &Loop;
    const Scope &Inside;
    std::string Name;
    /// Whether nothing else is in the braces around the current node.
    bool IsBlock = false;
    bool InFor = false;
  };

  Lines forLoop(const IslNode &For, Generation &Current) {
    const Node &Loop = Current.Loop;
    Lines Out;
    IslExpression Test = isl_ast_node_for_get_cond(For.get());
    isl_ast_expr_op_type Kind = isl_ast_expr_op_get_type(Test.get());
    Failed |= Kind != isl_ast_expr_op_le && Kind != isl_ast_expr_op_lt;
    if (Failed)
      return Out;
    auto Limit = [&](const IslExpression &E, StringRef Suffix) {
      StringRef Base = Current.Name;
      Base.consume_front(Nest.Nest.Facts.Symbols->Wide.Prefix);
      return Printer.shortened(Printer.print(E, Out, Loop.Falls), Out,
                               (Base + Suffix).str());
    };
    Value First = Limit(isl_ast_node_for_get_init(For.get()), "_first");
    Value Last = Limit(isl_ast_expr_op_get_arg(Test.get(), 1), "_last");
    std::string Step =
        Printer.print(isl_ast_node_for_get_inc(For.get()), Out).Text;
    Value Counter{Current.Name, 0, std::max(First.Slope, Last.Slope),
                  std::max(First.Offset, Last.Offset)};
    Value Iterator = Counter;
    if (Loop.Falls)
      Iterator = {"-" + Current.Name, 1, Counter.Slope, Counter.Offset};
    Printer.bind(counterName(Loop.Counter), Counter);
    Printer.bind("i" + std::to_string(Loop.Counter), Iterator);

    if (Depth == 0)
      Out.emplace_back("/* apb: skip */");
    if (Loop.Threads) {
      Result.HasThreads = true;
      Result.ThreadsAtTop |= Depth == (Loop.IsDiagonal ? 1 : 0);
      ArrayRef<std::string> Constants = Nest.Nest.Constants;
      Out.push_back(std::string("#pragma omp parallel for") +
                    (Loop.Uneven ? " schedule(monotonic: dynamic)" : "") +
                    (Constants.empty()
                         ? ""
                         : " firstprivate(" + join(Constants, ", ") + ")"));
    } else if (Loop.Lanes) {
      Out.emplace_back("#pragma omp simd");
    }
    char Sign = Loop.Falls ? '-' : '+';
    std::string Header =
        formatv("for (int {0} = {1}; {0} {2}{3} {4}; {0}{5})", Current.Name,
                First.Text, Loop.Falls ? '>' : '<',
                Kind == isl_ast_expr_op_le ? "=" : "", Last.Text,
                Step == "1" ? std::string(2, Sign)
                            : formatv(" {0}= {1}", Sign, Step).str());
    ++Depth;
    SaveAndRestore Within(Current.IsBlock, true);
    SaveAndRestore Looping(Current.InFor, true);
    appendBlock(Out, Header,
                generate(isl_ast_node_for_get_body(For.get()), Current));

    --Depth;
    return Out;
  }

  Lines generate(const IslNode &Part, Generation &Current) {
    Lines Out;
    switch (isl_ast_node_get_type(Part.get())) {
    case isl_ast_node_for:
      return forLoop(Part, Current);
    case isl_ast_node_if: {
      std::string Test =
          Printer.print(isl_ast_node_if_get_cond(Part.get()), Out).Text;
      SaveAndRestore Within(Current.IsBlock, true);
      appendBlock(Out, "if (" + Test + ")",
                  generate(isl_ast_node_if_get_then_node(Part.get()), Current));
      if (isl_ast_node_if_has_else_node(Part.get()) == isl_bool_true) {
        Out.pop_back();
        appendBlock(
            Out, "} else",
            generate(isl_ast_node_if_get_else_node(Part.get()), Current));
      }
      return Out;
    }
    case isl_ast_node_block: {
      isl_ast_node_list *Parts = isl_ast_node_block_get_children(Part.get());
      SaveAndRestore Among(Current.IsBlock, false);
      for (int Number = 0; Number < isl_ast_node_list_size(Parts); ++Number)
        append_range(
            Out, generate(isl_ast_node_list_get_at(Parts, Number), Current));
      isl_ast_node_list_free(Parts);
      return Out;
    }
    case isl_ast_node_user: {
      IslExpression Call = isl_ast_node_user_get_expr(Part.get());
      Value Counter =
          Printer.print(isl_ast_expr_op_get_arg(Call.get(), 1), Out);
      if (Current.InFor) {
        Failed |= Counter.Text != Current.Name;
        return sequence(Current.Loop.Body, Current.Inside, Current.IsBlock);
      }
      Printer.bind(counterName(Current.Loop.Counter),
                   {Current.Name, 0, Counter.Slope, Counter.Offset});
      Lines Body = sequence(Current.Loop.Body, Current.Inside, false);
      if (Current.Loop.Loop || countWord(join(Body, "\n"), Current.Name) > 0)
        Body.insert(Body.begin(),
                    "const int " + Current.Name + " = " + Counter.Text + ";");
      if (Current.IsBlock)
        append_range(Out, Body);
      else
        appendBlock(Out, "", Body);
      return Out;
    }
    default:
      Failed = true;
      return Out;
    }
  }

  Lines loop(const Node &Loop, const Scope &In, bool IsBlock) {
    const SourceBody *Header =
        Loop.Loop ? Nest.Nest.Loops[*Loop.Loop].Source : nullptr;
    std::string Name =
        Header && Header->IndexType.Name == "int"
            ? Header->Index
            : Printer.freshName(Header ? Header->Index : Loop.Label);
    Counters[Loop.Counter] = Name;
    Scope Inside = In;

    if (Loop.Loop)
      Inside.Indices[Nest.positionOf(*Loop.Loop)] = Name;
    for (auto [S, Tie] : zip(Loop.Statements, Loop.Ties))
      Inside.Domains[S] = In.Domains[S] & Nest.Math.set(Nest.depthOf(S), Tie);
    IslSet Values = valuesOf(Loop, Inside);
    IslSet Known = In.Context & Values;
    if (isEmpty(Known))
      return {};
    Inside.Context =
        isl_set_n_basic_set(Known.get()) == 1
            ? Known
            : isl_set_from_basic_set(isl_set_simple_hull(Known.copy()));

    isl_ctx *Context = Nest.Math.context();
    int At = isl_set_find_dim_by_name(Values.get(), isl_dim_param,
                                      counterName(Loop.Counter).c_str());
    IslSet Domain = isl_set_move_dims(isl_set_from_params(Values.copy()),
                                      isl_dim_set, 0, isl_dim_param, At, 1);
    isl_map *Order = isl_map_intersect_domain(
        Nest.Math.map(1, 1, Loop.Falls ? "y0 = -x0" : "y0 = x0").copy(),
        Domain.copy());
    std::string Iterator = "i" + std::to_string(Loop.Counter);
    IslBuild Build = isl_ast_build_set_options(
        isl_ast_build_set_iterators(builder(In).copy(),
                                    isl_id_list_from_id(isl_id_alloc(
                                        Context, Iterator.c_str(), nullptr))),
        isl_union_map_read_from_str(Context, "{ [i] -> atomic[0] }"));
    Generation Current{Loop, Inside, Name, IsBlock};
    return generate(
        isl_ast_build_node_from_schedule_map(
            Build.get(), isl_union_map_from_map(
                             isl_map_set_tuple_name(Order, isl_dim_in, "L"))),
        Current);
  }

  /// \p IsBlock tells whether nothing else is in the braces around \p Nodes.
  Lines sequence(ArrayRef<Node> Nodes, const Scope &In, bool IsBlock) {
    Lines Out;
    for (const Node &Next : Nodes)
      if (Failed || Nest.Math.hasFailed())
        break;
      else if (Next.Is == Node::Kind::Statement)
        append_range(Out, statement(Next.Statements[0], In,
                                    IsBlock && Nodes.size() == 1));
      else if (Next.Is == Node::Kind::Storage)
        append_range(Out, storage(Next, In));
      else
        append_range(Out, Next.Is == Node::Kind::Loop
                              ? loop(Next, In, IsBlock && Nodes.size() == 1)
                              : kernel(Next, In));
    return Out;
  }
};
} // namespace

std::optional<WrittenLoops> writeLoops(Relations &Nest, const Schedule &Order,
                                       StatementText &Text,
                                       Expressions &Printer) {
  Writer Out{Nest, Text, Printer};
  Out.Result.Code = Out.sequence(
      Order.Top,
      {whenNonEmpty(Nest.Math.set(0, Nest.Math.spell(Nest.Nest.AllRun))),
       Nest.Domains},
      true);
  return Out.Failed ? std::nullopt : std::optional(std::move(Out.Result));
}

} // namespace apb
