// Trains a multilayer perceptron with Adam on shuffled batches, to tell noisy
// waveforms apart. Backpropagation is checked against finite differences, and
// the trained network must classify samples that it has not seen.

#include "bench.h"

#include <vector>

namespace {

constexpr double pi = 3.14159265358979323846;
constexpr int classes = 3;

// One row for each sample, or for each unit of a layer.
class Matrix {
public:
  Matrix(int rows, int columns)
      : height(rows), width(columns), values(rows * columns) {}
  int rows() const { return height; }
  int columns() const { return width; }
  int size() const { return height * width; }
  double *data() { return values.data(); }
  const double *data() const { return values.data(); }

private:
  int height, width;
  std::vector<double> values;
};

struct Samples {
  Samples(int count, int width) : features(count, width), labels(count) {}
  Matrix features;
  std::vector<int> labels;
};

// Class c is a sine wave of c + 1 periods, with a random phase and noise.
Samples make_samples(int count, int width, unsigned seed) {
  Samples samples(count, width);
  double *x = samples.features.data();
  int *label = samples.labels.data();
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : x[0 : count * width], label[0 : count])
  for (int i = 0; i < count; ++i) {
    const unsigned key = scramble(seed + i);
    const double phase = noise(key) - 0.5;
    label[i] = i % classes;
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < width; ++j) {
      const double angle = 2 * pi * (label[i] + 1) * (j + 0.5) / width;
      x[i * width + j] = 2 + sin(angle + phase) + noise(key + j + 1);
    }
  }
  return samples;
}

// Shifts and scales each feature as the training set suggests.
class Scaler {
public:
  explicit Scaler(const Matrix &features)
      : means(features.columns()), deviations(features.columns()) {
    const int count = features.rows(), width = features.columns();
    const double *x = features.data();
    double *mean = means.data(), *deviation = deviations.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : x[0 : count * width])
    // gpu:     map(from : mean[0 : width], deviation[0 : width])
    for (int j = 0; j < width; ++j) {
      double sum = 0, squares = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : sum, squares)
      // simd: #pragma omp simd reduction(+ : sum, squares)
      for (int i = 0; i < count; ++i) {
        sum += x[i * width + j];
        squares += x[i * width + j] * x[i * width + j];
      }
      mean[j] = sum / count;
      deviation[j] = sqrt(squares / count - mean[j] * mean[j]);
    }
  }

  void apply(Matrix &features) const {
    const int count = features.rows(), width = features.columns();
    const double *mean = means.data(), *deviation = deviations.data();
    double *x = features.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    // gpu:     map(to : mean[0 : width], deviation[0 : width])
    // gpu:     map(tofrom : x[0 : count * width])
    for (int i = 0; i < count; ++i)
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int j = 0; j < width; ++j)
        x[i * width + j] = (x[i * width + j] - mean[j]) / deviation[j];
  }

private:
  std::vector<double> means, deviations;
};

// Trainable values, with their gradient and the moments that Adam keeps.
struct Parameter {
  Parameter(int rows, int columns)
      : value(rows, columns), gradient(rows, columns), first(rows, columns),
        second(rows, columns) {}

  void randomize(unsigned seed) {
    const int size = value.size();
    const double bound = sqrt(6.0 / (value.rows() + value.columns()));
    double *w = value.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(from : w[0 : size])
    for (int k = 0; k < size; ++k)
      w[k] = bound * (2 * noise(seed + k) - 1);
  }

  void descend(double rate, int step) {
    const int size = value.size();
    const double first_bias = 1 - pow(0.9, step);
    const double second_bias = 1 - pow(0.999, step);
    const double *g = gradient.data();
    double *w = value.data(), *m = first.data(), *v = second.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : g[0 : size])
    // gpu:     map(tofrom : w[0 : size], m[0 : size], v[0 : size])
    for (int k = 0; k < size; ++k) {
      m[k] = 0.9 * m[k] + 0.1 * g[k];
      v[k] = 0.999 * v[k] + 0.001 * g[k] * g[k];
      w[k] -= rate * m[k] / first_bias / (sqrt(v[k] / second_bias) + 1e-6);
    }
  }

  Matrix value, gradient, first, second;
};

double squared_norm(const Matrix &matrix) {
  const int size = matrix.size();
  const double *a = matrix.data();
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  // gpu:     map(to : a[0 : size])
  for (int k = 0; k < size; ++k)
    sum += a[k] * a[k];
  return sum;
}

void add_scaled(double factor, const Matrix &change, Matrix &matrix) {
  const int size = matrix.size();
  const double *d = change.data();
  double *a = matrix.data();
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(to : d[0 : size])
  // gpu:     map(tofrom : a[0 : size])
  for (int k = 0; k < size; ++k)
    a[k] += factor * d[k];
}

// A fully connected layer. `delta` is the loss's gradient by the weighted sums.
struct Layer {
  Layer(int batch, int inputs, int units, unsigned seed)
      : weights(units, inputs), biases(1, units), output(batch, units),
        delta(batch, units) {
    weights.randomize(seed);
  }

  void forward(const Matrix &input) {
    const int batch = input.rows(), n = input.columns(), m = output.columns();
    const double *x = input.data();
    const double *w = weights.value.data(), *b = biases.value.data();
    double *y = output.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    // gpu:     map(to : x[0 : batch * n], w[0 : m * n], b[0 : m])
    // gpu:     map(from : y[0 : batch * m])
    for (int i = 0; i < batch; ++i) {
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int unit = 0; unit < m; ++unit) {
        double sum = b[unit];
        // cpu gpu: #pragma omp parallel for reduction(+ : sum)
        // simd: #pragma omp simd reduction(+ : sum)
        for (int k = 0; k < n; ++k)
          sum += w[unit * n + k] * x[i * n + k];
        y[i * m + unit] = sum;
      }
    }
  }

  void activate() {
    const int size = output.size();
    double *y = output.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(tofrom : y[0 : size])
    for (int k = 0; k < size; ++k)
      y[k] = tanh(y[k]);
  }

  void find_gradients(const Matrix &input) {
    const int batch = input.rows(), n = input.columns(), m = output.columns();
    const double *x = input.data(), *d = delta.data();
    double *dw = weights.gradient.data(), *db = biases.gradient.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : x[0 : batch * n], d[0 : batch * m])
    // gpu:     map(from : dw[0 : m * n], db[0 : m])
    for (int unit = 0; unit < m; ++unit) {
      double total = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : total)
      // simd: #pragma omp simd reduction(+ : total)
      for (int i = 0; i < batch; ++i)
        total += d[i * m + unit];
      db[unit] = total;
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int k = 0; k < n; ++k) {
        double sum = 0;
        // cpu gpu: #pragma omp parallel for reduction(+ : sum)
        // simd: #pragma omp simd reduction(+ : sum)
        for (int i = 0; i < batch; ++i)
          sum += d[i * m + unit] * x[i * n + k];
        dw[unit * n + k] = sum;
      }
    }
  }

  void pass_back(Layer &below) const {
    const int batch = delta.rows(), m = delta.columns();
    const int n = below.output.columns();
    const double *d = delta.data(), *w = weights.value.data();
    const double *y = below.output.data();
    double *back = below.delta.data();
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for collapse(2)
    // gpu:     map(to : d[0 : batch * m], w[0 : m * n], y[0 : batch * n])
    // gpu:     map(from : back[0 : batch * n])
    for (int i = 0; i < batch; ++i) {
      // cpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int k = 0; k < n; ++k) {
        double sum = 0;
        // cpu gpu: #pragma omp parallel for reduction(+ : sum)
        // simd: #pragma omp simd reduction(+ : sum)
        for (int unit = 0; unit < m; ++unit)
          sum += d[i * m + unit] * w[unit * n + k];
        back[i * n + k] = sum * (1 - y[i * n + k] * y[i * n + k]);
      }
    }
  }

  Parameter weights, biases;
  Matrix output, delta;
};

// The mean cross-entropy of the softmax of the scores. Sets the layer's delta.
double cross_entropy(Layer &top, const std::vector<int> &labels) {
  const int batch = top.output.rows();
  const int *label = labels.data();
  const double *scores = top.output.data();
  double *d = top.delta.data();
  double loss = 0;
  // cpu: #pragma omp parallel for reduction(+ : loss)
  // simd: #pragma omp simd reduction(+ : loss)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : loss)
  // gpu:     map(to : scores[0 : batch * classes], label[0 : batch])
  // gpu:     map(from : d[0 : batch * classes])
  for (int i = 0; i < batch; ++i) {
    const double *score = &scores[i * classes];
    double highest = score[0], sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(max : highest)
    // simd: #pragma omp simd reduction(max : highest)
    for (int c = 1; c < classes; ++c)
      highest = fmax(highest, score[c]);
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int c = 0; c < classes; ++c)
      sum += exp(score[c] - highest);
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int c = 0; c < classes; ++c)
      d[i * classes + c] =
          (exp(score[c] - highest) / sum - (c == label[i])) / batch;
    loss += log(sum) + highest - score[label[i]];
  }
  return loss / batch;
}

class Network {
public:
  Network(int batch, const std::vector<int> &widths) {
    // all: sequential: it allocates the layers and appends them
    for (std::size_t l = 1; l < widths.size(); ++l)
      layers.emplace_back(batch, widths[l - 1], widths[l], scramble(l));
  }

  // Returns the loss.
  double forward(const Samples &batch) {
    layers[0].forward(batch.features);
    // all: sequential: each layer reads the output of the one below
    for (std::size_t l = 1; l < layers.size(); ++l) {
      layers[l - 1].activate();
      layers[l].forward(layers[l - 1].output);
    }
    return cross_entropy(layers.back(), batch.labels);
  }

  void backward(const Samples &batch) {
    // all: sequential: each layer needs the delta of the one above
    for (std::size_t l = layers.size() - 1; l > 0; --l) {
      layers[l].find_gradients(layers[l - 1].output);
      layers[l].pass_back(layers[l - 1]);
    }
    layers[0].find_gradients(batch.features);
  }

  void descend(double rate) {
    ++steps;
    // cpu: #pragma omp parallel for
    // simd: sequential: simd allows no iterator but a pointer
    // gpu: sequential: a std::vector cannot be mapped
    for (Layer &layer : layers) {
      layer.weights.descend(rate, steps);
      layer.biases.descend(rate, steps);
    }
  }

  double weight_norm() const {
    double sum = 0;
    // cpu: #pragma omp parallel for reduction(+ : sum)
    // simd: sequential: simd allows no iterator but a pointer
    // gpu: sequential: a std::vector cannot be mapped
    for (const Layer &layer : layers)
      sum += squared_norm(layer.weights.value);
    return sqrt(sum);
  }

  Parameter &first_weights() { return layers.front().weights; }
  const Matrix &scores() const { return layers.back().output; }

private:
  std::vector<Layer> layers;
  int steps = 0;
};

std::vector<int> in_order(int count) {
  std::vector<int> order(count);
  int *index = order.data();
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : index[0 : count])
  for (int i = 0; i < count; ++i)
    index[i] = i;
  return order;
}

void shuffle(std::vector<int> &order, unsigned seed) {
  // all: sequential: a swap may move what an earlier one placed
  for (std::size_t i = order.size() - 1; i > 0; --i) {
    const std::size_t j = scramble(seed + i) % (i + 1);
    const int kept = order[i];
    order[i] = order[j];
    order[j] = kept;
  }
}

// Fills the batch with the samples whose numbers are in `chosen`.
void gather(const Samples &samples, const int *chosen, Samples &batch) {
  const int size = batch.features.rows(), width = batch.features.columns();
  const double *all = samples.features.data();
  const int *all_labels = samples.labels.data();
  double *x = batch.features.data();
  int *label = batch.labels.data();
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : chosen[0 : size], all[0 : samples.features.size()],
  // gpu:        all_labels[0 : samples.labels.size()])
  // gpu:     map(from : x[0 : size * width], label[0 : size])
  for (int i = 0; i < size; ++i) {
    label[i] = all_labels[chosen[i]];
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < width; ++j)
      x[i * width + j] = all[chosen[i] * width + j];
  }
}

// Along its gradient, the loss's slope is the gradient's squared norm.
void check_gradient(Network &network, const Samples &batch) {
  const double h = 1e-5;
  Parameter &weights = network.first_weights();
  network.forward(batch);
  network.backward(batch);
  add_scaled(h, weights.gradient, weights.value);
  const double ahead = network.forward(batch);
  add_scaled(-2 * h, weights.gradient, weights.value);
  const double behind = network.forward(batch);
  add_scaled(h, weights.gradient, weights.value);
  const double slope = squared_norm(weights.gradient);
  check(fabs((ahead - behind) / (2 * h) - slope) < 1e-6 * slope,
        "backpropagation agrees with finite differences");
}

// Returns the mean loss of the last epoch.
double train(Network &network, const Samples &samples, int epochs, double rate,
             Samples &batch) {
  const int count = samples.features.rows(), size = batch.features.rows();
  std::vector<int> order = in_order(count);
  double total = 0;
  // all: sequential: each epoch goes on from the weights of the last
  for (int epoch = 0; epoch < epochs; ++epoch) {
    shuffle(order, epoch * count);
    total = 0;
    // all: sequential: each batch updates the weights for the next
    for (int first = 0; first < count; first += size) {
      gather(samples, &order[first], batch);
      total += network.forward(batch);
      network.backward(batch);
      network.descend(rate / (1 + 0.5 * epoch));
    }
  }
  return total * size / count;
}

// Counts each sample in the row of its class and the column of the guess.
void tally(const Matrix &scores, const std::vector<int> &labels,
           int *confusion) {
  const int batch = scores.rows();
  const double *score = scores.data();
  const int *label = labels.data();
  // cpu: #pragma omp parallel for
  // cpu:     reduction(+ : confusion[0 : classes * classes])
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : score[0 : batch * classes], label[0 : batch])
  // gpu:     map(tofrom : confusion[0 : classes * classes])
  for (int i = 0; i < batch; ++i) {
    int guess = 0;
    // all: sequential: each comparison uses the best class so far
    for (int c = 1; c < classes; ++c)
      if (score[i * classes + c] > score[i * classes + guess])
        guess = c;
    // simd: #pragma omp ordered simd
    // gpu: #pragma omp atomic
    ++confusion[label[i] * classes + guess];
  }
}

double accuracy(Network network, const Samples &samples) {
  const int count = samples.features.rows(), size = network.scores().rows();
  Samples batch(size, samples.features.columns());
  const std::vector<int> order = in_order(count);
  int confusion[classes * classes] = {};
  // cpu: #pragma omp parallel for firstprivate(network, batch)
  // cpu:     reduction(+ : confusion)
  // simd: sequential: lanes need copies of the network, and get no firstprivate
  // gpu: sequential: a std::vector cannot be mapped
  for (int first = 0; first < count; first += size) {
    gather(samples, &order[first], batch);
    network.forward(batch);
    tally(network.scores(), batch.labels, confusion);
  }
  int right = 0, all = 0;
  // cpu: #pragma omp parallel for reduction(+ : right, all)
  // simd: #pragma omp simd reduction(+ : right, all)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : right, all) map(to : confusion)
  for (int k = 0; k < classes * classes; ++k) {
    all += confusion[k];
    right += k / classes == k % classes ? confusion[k] : 0;
  }
  check(all == count, "each sample is counted once");
  return static_cast<double>(right) / count;
}

} // namespace

int main(int argc, char **argv) {
  const int width = input_size(argc, argv, 7, 97);
  const int hidden = input_size(argc, argv, 5, 129);
  const int size = input_size(argc, argv, 9, 63);
  const int batches = input_size(argc, argv, 3, 41);
  const int epochs = input_size(argc, argv, 3, 4);
  const double rate = 0.5 / hidden;
  Samples training = make_samples(batches * size, width, 0);
  Samples unseen = make_samples(batches * size, width, 1000003);
  const Scaler scaler(training.features);
  scaler.apply(training.features);
  scaler.apply(unseen.features);

  Network network(size, {width, hidden, hidden, classes});
  Samples batch(size, width);
  gather(training, in_order(size).data(), batch);
  check_gradient(network, batch);
  const double loss = train(network, training, epochs, rate, batch);
  const double score = accuracy(network, unseen);

  report("loss", loss);
  report("weight norm", network.weight_norm());
  report("accuracy", score);
  check(loss < 0.5 * log(classes), "the loss is far below that of guessing");
  check(score > 0.9, "the network classifies unseen samples");
  return 0;
}
