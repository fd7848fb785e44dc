#include <cstddef>
#include <vector>

// APB sees through containers and lambdas.
void smooth(const std::vector<double> &in,
            std::vector<double> &out) {
  auto mean = [&](std::size_t i) {
    return (in[i] + in[i + 1]) / 2;
  };
  for (std::size_t i = 0; i < out.size(); i++)
    out[i] = mean(i);
}

// Appending changes the vector itself.
std::vector<int> squares(int n) {
  std::vector<int> result;
  for (int i = 0; i < n; i++)
    result.push_back(i * i);
  return result;
}
