// What the routines of a recipe work on.

typedef struct Sample {
  Light light;
  float nearby_hits, radius2;
  int level, detail, shade;
  /// For a map, the start of its row as the last step left it, and its place there.
  IN_GLOBAL const Light* row;
  int x, columns;
} Sample;

/// No pixel reads the cells whose neighbours would lie past the histogram's sides.
GPUKIT_DEVICE IN_GLOBAL const Light* neighbour(const Sample* sample, int dx, int dy) {
  return sample->row + (Int64)dy * sample->columns + min(max(sample->x + dx, 0), sample->columns - 1);
}
