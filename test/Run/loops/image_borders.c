// Neighbours that are clamped or wrapped at the border stay within the image.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
void blur(int w, int h, const double *in, double *out);

#ifndef DRIVER
void blur(int w, int h, const double *in, double *out) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      double sum = in[y * w + (x + 1) % w];
      for (int dy = -1; dy <= 1; dy++) {
        int row = y + dy;
        if (row < 0)
          row = 0;
        if (row >= h)
          row = h - 1;
        sum += in[row * w + x];
      }
      out[y * w + x] = sum;
    }
}
#else
int main(void) {
  double *in = doubles(30 * 20, 1), *out = doubles(30 * 20, 2);
  blur(30, 20, in, out);
  blur(30, 19, out, out + 30);
  SHOW(out, 30 * 20);
}
#endif
