// A correct parallel program. If it cannot be built and run in some way, the
// fault is the machine's, and `apb eval` does not blame a tool.

int main(void) {
  int squares[64];
  int sum = 0;
#pragma omp target teams distribute parallel for map(from : squares)
  for (int i = 0; i < 64; i++)
    squares[i] = i * i;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 64; i++)
    sum += squares[63 - i];
  return sum != 85344;
}
