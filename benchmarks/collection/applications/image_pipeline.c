// Finds and measures the objects in a noisy picture: median and Gaussian
// filters, Sobel edges, Otsu's threshold, a morphological opening, connected
// components and a distance transform. The picture is drawn with one disc in
// each tile of a grid, so their number, places and sizes are known.

#include "bench.h"

#define PI 3.14159265358979323846
enum { LEVELS = 256, DARK = 60, BRIGHT = 180, STRONG_EDGE = 120 };

typedef unsigned char Pixel;

typedef struct {
  int width, height;
  Pixel *pixel;
} Image;

typedef struct {
  int columns, rows, tile;
} Scene;

typedef struct {
  int x, y, radius;
} Disc;

// The sums over each object. Object 0 is the background, and is not measured.
typedef struct {
  int count;
  int *area, *outline;
  long *sum_x, *sum_y;
} Objects;

static Image create_image(int width, int height) {
  return (Image){width, height, allocate((size_t)width * height, 1)};
}

static int smaller(int a, int b) { return a < b ? a : b; }
static int larger(int a, int b) { return a > b ? a : b; }
static int clamp(int i, int n) { return smaller(larger(i, 0), n - 1); }

static int median_of_three(int a, int b, int c) {
  return larger(smaller(a, b), smaller(larger(a, b), c));
}

// The pixels at the border go on for ever.
static int sample(const Pixel *pixel, int width, int height, int x, int y) {
  return pixel[clamp(y, height) * width + clamp(x, width)];
}

static Disc disc_in_tile(int columns, int tile, int number) {
  unsigned key = scramble(number);
  Disc disc;
  disc.x = number % columns * tile + tile / 2 + (int)(key % 3) - 1;
  disc.y = number / columns * tile + tile / 2 + (int)(key / 3 % 3) - 1;
  disc.radius = tile / 4 + (int)(key / 9 % (tile / 8));
  return disc;
}

static void draw(Scene scene, Image image) {
  int width = image.width, height = image.height;
  int columns = scene.columns, tile = scene.tile;
  Pixel *out = image.pixel;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : out[0 : width * height])
  for (int y = 0; y < height; y++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int x = 0; x < width; x++) {
      Disc disc = disc_in_tile(columns, tile, y / tile * columns + x / tile);
      int dx = x - disc.x, dy = y - disc.y;
      int inside = dx * dx + dy * dy <= disc.radius * disc.radius;
      out[y * width + x] = (inside ? BRIGHT : DARK) + 20 * x / width;
    }
  }
}

// Adds grain, and turns one pixel in fifty black or white.
static void spoil(Image image) {
  int size = image.width * image.height;
  Pixel *pixel = image.pixel;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : pixel[0 : size])
  for (int k = 0; k < size; k++) {
    double chance = noise(2 * k);
    if (chance < 0.02)
      pixel[k] = chance < 0.01 ? 0 : LEVELS - 1;
    else
      pixel[k] += (int)(31 * noise(2 * k + 1)) - 15;
  }
}

// The median of the medians of three rows.
static void despeckle(Image source, Image result) {
  int w = source.width, h = source.height;
  const Pixel *in = source.pixel;
  Pixel *out = result.pixel;
  int above, level, below;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     private(above, level, below) map(to : in[0 : w * h])
  // gpu:     map(from : out[0 : w * h])
  for (int y = 0; y < h; y++) {
    // cpu: #pragma omp parallel for private(above, level, below)
    // simd: #pragma omp simd private(above, level, below)
    for (int x = 0; x < w; x++) {
      int left = clamp(x - 1, w), right = clamp(x + 1, w);
      const Pixel *row = &in[clamp(y - 1, h) * w];
      above = median_of_three(row[left], row[x], row[right]);
      row = &in[y * w];
      level = median_of_three(row[left], row[x], row[right]);
      row = &in[clamp(y + 1, h) * w];
      below = median_of_three(row[left], row[x], row[right]);
      out[y * w + x] = median_of_three(above, level, below);
    }
  }
}

// The binomial filter 1 4 6 4 1 along the direction (dx, dy).
static int binomial(const Pixel *in, int w, int h, int x, int y, int dx,
                    int dy) {
  int near =
      sample(in, w, h, x - dx, y - dy) + sample(in, w, h, x + dx, y + dy);
  int far = sample(in, w, h, x - 2 * dx, y - 2 * dy) +
            sample(in, w, h, x + 2 * dx, y + 2 * dy);
  return (6 * in[y * w + x] + 4 * near + far + 8) / 16;
}

static void blur(Image image) {
  int w = image.width, h = image.height;
  Pixel *pixel = image.pixel, *across = allocate((size_t)w * h, 1);
  // gpu: #pragma omp target data map(tofrom : pixel[0 : w * h])
  // gpu:     map(alloc : across[0 : w * h])
  {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    for (int y = 0; y < h; y++)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int x = 0; x < w; x++)
        across[y * w + x] = binomial(pixel, w, h, x, y, 1, 0);
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    for (int y = 0; y < h; y++)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int x = 0; x < w; x++)
        pixel[y * w + x] = binomial(across, w, h, x, y, 0, 1);
  }
  free(across);
}

// Marks the pixels with a strong Sobel gradient, and returns their number.
static int find_edges(Image source, Image result) {
  int w = source.width, h = source.height, count = 0;
  const Pixel *in = source.pixel;
  Pixel *out = result.pixel;
  // cpu: #pragma omp parallel for reduction(+ : count)
  // simd: #pragma omp simd reduction(+ : count)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : count) map(to : in[0 : w * h])
  // gpu:     map(from : out[0 : w * h])
  for (int y = 0; y < h; y++) {
    // cpu: #pragma omp parallel for reduction(+ : count)
    // simd: #pragma omp simd reduction(+ : count)
    for (int x = 0; x < w; x++) {
      int gx = 0, gy = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : gx, gy)
      // simd: #pragma omp simd reduction(+ : gx, gy)
      for (int k = -1; k <= 1; k++) {
        int weight = k == 0 ? 2 : 1;
        gx += weight *
              (sample(in, w, h, x + 1, y + k) - sample(in, w, h, x - 1, y + k));
        gy += weight *
              (sample(in, w, h, x + k, y + 1) - sample(in, w, h, x + k, y - 1));
      }
      int strong = gx * gx + gy * gy > STRONG_EDGE * STRONG_EDGE;
      out[y * w + x] = strong;
      count += strong;
    }
  }
  return count;
}

// Spreads the levels in use over the whole range.
static void stretch_contrast(Image image) {
  int size = image.width * image.height, darkest = LEVELS - 1, brightest = 0;
  Pixel *pixel = image.pixel;
  // cpu: #pragma omp parallel for reduction(min : darkest)
  // cpu:     reduction(max : brightest)
  // simd: #pragma omp simd reduction(min : darkest) reduction(max : brightest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(min : darkest) reduction(max : brightest)
  // gpu:     map(to : pixel[0 : size])
  for (int k = 0; k < size; k++) {
    darkest = smaller(darkest, pixel[k]);
    brightest = larger(brightest, pixel[k]);
  }
  check(darkest < brightest, "the picture is not blank");
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : pixel[0 : size])
  for (int k = 0; k < size; k++)
    pixel[k] = (pixel[k] - darkest) * (LEVELS - 1) / (brightest - darkest);
}

// The level that best splits the histogram in two, by Otsu's criterion.
static int choose_threshold(Image image) {
  int size = image.width * image.height;
  const Pixel *pixel = image.pixel;
  int histogram[LEVELS] = {0};
  // cpu: #pragma omp parallel for reduction(+ : histogram)
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : histogram) map(to : pixel[0 : size])
  for (int k = 0; k < size; k++) {
    // simd: #pragma omp ordered simd
    histogram[pixel[k]]++;
  }
  long total = 0;
  // cpu: #pragma omp parallel for reduction(+ : total)
  // simd: #pragma omp simd reduction(+ : total)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : total)
  // gpu:     map(to : histogram)
  for (int level = 0; level < LEVELS; level++)
    total += (long)level * histogram[level];

  long dark = 0, dark_total = 0;
  double best = 0;
  int threshold = 0;
  // all: sequential: it carries running sums and the best level
  for (int level = 0; level < LEVELS; level++) {
    dark += histogram[level];
    dark_total += (long)level * histogram[level];
    if (dark == 0 || dark == size)
      continue;
    double gap = (double)(total - dark_total) / (size - dark) -
                 (double)dark_total / dark;
    double variance = gap * gap * dark * (size - dark);
    if (variance > best) {
      best = variance;
      threshold = level;
    }
  }
  return threshold;
}

static void binarize(Image image, int threshold) {
  int size = image.width * image.height;
  Pixel *pixel = image.pixel;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : pixel[0 : size])
  for (int k = 0; k < size; k++)
    pixel[k] = pixel[k] > threshold;
}

// Sets the pixels where at least `needed` of a cross of five are set. Five
// erodes, and one dilates.
static void morph(Image source, int needed, Image result) {
  int w = source.width, h = source.height;
  const Pixel *in = source.pixel;
  Pixel *out = result.pixel;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : in[0 : w * h]) map(from : out[0 : w * h])
  for (int y = 0; y < h; y++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int x = 0; x < w; x++) {
      int set = in[y * w + x] + sample(in, w, h, x - 1, y) +
                sample(in, w, h, x + 1, y) + sample(in, w, h, x, y - 1) +
                sample(in, w, h, x, y + 1);
      out[y * w + x] = set >= needed;
    }
  }
}

static int find_root(const int *parent, int k) {
  // all: sequential: it follows a chain of links
  while (parent[k] != k)
    k = parent[k];
  return k;
}

static void unite(int *parent, int a, int b) {
  int first = find_root(parent, a), second = find_root(parent, b);
  parent[larger(first, second)] = smaller(first, second);
}

// Numbers the 4-connected objects from 1, and returns how many there are.
static int label_objects(Image mask, int *label) {
  int w = mask.width, size = w * mask.height, count = 0;
  const Pixel *set = mask.pixel;
  int *parent = allocate(size, sizeof *parent);
  int *number = allocate(size, sizeof *number);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : parent[0 : size])
  for (int k = 0; k < size; k++)
    parent[k] = k;
  // all: sequential: each union changes the trees that the next reads
  for (int k = 0; k < size; k++) {
    if (set[k] && k >= w && set[k - w])
      unite(parent, k, k - w);
    if (set[k] && k % w > 0 && set[k - 1])
      unite(parent, k, k - 1);
  }
  // all: sequential: the roots are numbered in order
  for (int k = 0; k < size; k++)
    if (set[k] && parent[k] == k)
      number[k] = ++count;
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : parent[0 : size], number[0 : size])
  // gpu:     map(from : label[0 : size])
  for (int k = 0; k < size; k++)
    label[k] = number[find_root(parent, k)];
  free(parent);
  free(number);
  return count;
}

static Objects measure(int count, const int *label, Image edges) {
  int w = edges.width, h = edges.height;
  const Pixel *edge = edges.pixel;
  int *area = allocate(count + 1, sizeof *area);
  int *outline = allocate(count + 1, sizeof *outline);
  long *sum_x = allocate(count + 1, sizeof *sum_x);
  long *sum_y = allocate(count + 1, sizeof *sum_y);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : label[0 : w * h], edge[0 : w * h])
  // gpu:     map(tofrom : area[1 : count], outline[1 : count],
  // gpu:        sum_x[1 : count], sum_y[1 : count])
  for (int k = 0; k < w * h; k++) {
    int object = label[k], on_edge = edge[k];
    // simd: #pragma omp ordered simd
    if (object != 0) {
      // cpu gpu: #pragma omp atomic
      area[object]++;
      // cpu gpu: #pragma omp atomic
      outline[object] += on_edge;
      // cpu gpu: #pragma omp atomic
      sum_x[object] += k % w;
      // cpu gpu: #pragma omp atomic
      sum_y[object] += k / w;
    }
  }
  return (Objects){count, area, outline, sum_x, sum_y};
}

// The city-block distance from each pixel to the background.
static void distance_transform(Image mask, int *depth) {
  int w = mask.width, h = mask.height, x, y;
  const Pixel *set = mask.pixel;
  // gpu: #pragma omp target data map(from : depth[0 : w * h])
  {
    // cpu: #pragma omp parallel for private(x)
    // simd: #pragma omp simd private(x)
    // gpu: #pragma omp target teams distribute parallel for private(x)
    // gpu:     map(to : set[0 : w * h])
    for (y = 0; y < h; y++) {
      depth[y * w] = set[y * w];
      // all: sequential: each pixel extends the run to its left
      for (x = 1; x < w; x++)
        depth[y * w + x] = set[y * w + x] ? depth[y * w + x - 1] + 1 : 0;
      // all: sequential: each pixel needs the new value to its right
      for (x = w - 2; x >= 0; x--)
        depth[y * w + x] = smaller(depth[y * w + x], depth[y * w + x + 1] + 1);
    }
    // all: sequential: each row needs the new values above it
    for (y = 1; y < h; y++)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      // gpu: #pragma omp target teams distribute parallel for
      for (x = y * w; x < y * w + w; x++)
        depth[x] = smaller(depth[x], depth[x - w] + 1);
    // all: sequential: each row needs the new values below it
    for (y = h - 2; y >= 0; y--)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      // gpu: #pragma omp target teams distribute parallel for
      for (x = y * w; x < y * w + w; x++)
        depth[x] = smaller(depth[x], depth[x + w] + 1);
  }
}

// The objects that do not match the disc of the tile in which they lie.
static int count_misfits(Scene scene, const Objects *objects) {
  int count = objects->count, columns = scene.columns, tile = scene.tile;
  const int *area = objects->area, *outline = objects->outline;
  const long *sum_x = objects->sum_x, *sum_y = objects->sum_y;
  int misfits = 0;
  // cpu: #pragma omp parallel for reduction(+ : misfits)
  // simd: #pragma omp simd reduction(+ : misfits)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : misfits)
  // gpu:     map(to : area[1 : count], outline[1 : count], sum_x[1 : count],
  // gpu:        sum_y[1 : count])
  for (int object = 1; object <= count; object++) {
    double x = (double)sum_x[object] / area[object];
    double y = (double)sum_y[object] / area[object];
    int number = (int)y / tile * columns + (int)x / tile;
    Disc disc = disc_in_tile(columns, tile, number);
    int outlined = outline[object] > PI * disc.radius;
    int placed = fabs(x - disc.x) < 1 && fabs(y - disc.y) < 1;
    int sized = fabs(sqrt(area[object] / PI) - disc.radius) < 1;
    misfits += !(outlined && placed && sized);
  }
  return misfits;
}

// The discs whose centres are not about a radius from the background.
static int count_shallow(Scene scene, const int *depth) {
  int columns = scene.columns, tile = scene.tile, shallow = 0;
  int discs = columns * scene.rows, width = columns * tile;
  // cpu: #pragma omp parallel for reduction(+ : shallow)
  // simd: #pragma omp simd reduction(+ : shallow)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : shallow) map(to : depth[0 : discs * tile * tile])
  for (int number = 0; number < discs; number++) {
    Disc disc = disc_in_tile(columns, tile, number);
    shallow += abs(depth[disc.y * width + disc.x] - disc.radius) > 2;
  }
  return shallow;
}

static void report_shapes(int size, const int *depth) {
  int covered = 0, deepest = 0;
  long volume = 0;
  // cpu: #pragma omp parallel for reduction(+ : covered, volume)
  // cpu:     reduction(max : deepest)
  // simd: #pragma omp simd reduction(+ : covered, volume)
  // simd:     reduction(max : deepest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : covered, volume) reduction(max : deepest)
  // gpu:     map(to : depth[0 : size])
  for (int k = 0; k < size; k++) {
    covered += depth[k] > 0;
    volume += depth[k];
    deepest = larger(deepest, depth[k]);
  }
  report("covered", covered);
  report("mean depth", (double)volume / covered);
  report("deepest", deepest);
}

int main(int argc, char **argv) {
  Scene scene = {input_size(argc, argv, 3, 91), input_size(argc, argv, 3, 71),
                 input_size(argc, argv, 17, 41)};
  int width = scene.columns * scene.tile, height = scene.rows * scene.tile;
  Image picture = create_image(width, height);
  Image clean = create_image(width, height);
  Image edges = create_image(width, height);
  Image eroded = create_image(width, height);
  int *label = allocate((size_t)width * height, sizeof *label);
  int *depth = allocate((size_t)width * height, sizeof *depth);
  draw(scene, picture);
  spoil(picture);

  despeckle(picture, clean);
  blur(clean);
  int edge_pixels = find_edges(clean, edges);
  stretch_contrast(clean);
  int threshold = choose_threshold(clean);
  binarize(clean, threshold);
  morph(clean, 5, eroded);
  morph(eroded, 1, clean);
  Objects objects = measure(label_objects(clean, label), label, edges);
  distance_transform(clean, depth);

  report("edge pixels", edge_pixels);
  report("threshold", threshold);
  report("objects", objects.count);
  report_shapes(width * height, depth);
  check(objects.count == scene.columns * scene.rows, "every disc is found");
  check(count_misfits(scene, &objects) == 0, "each object matches its disc");
  check(count_shallow(scene, depth) == 0, "each centre is a radius deep");

  free(objects.area);
  free(objects.outline);
  free(objects.sum_x);
  free(objects.sum_y);
  free(label);
  free(depth);
  free(picture.pixel);
  free(clean.pixel);
  free(edges.pixel);
  free(eroded.pixel);
  return 0;
}
