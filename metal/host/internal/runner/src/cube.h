// Directions and cube faces, in the order of Table 6.23.
#pragma once

#include "common.h"

struct Direction {
  double xyz[3];

  double dot(const Direction &other) const {
    double sum = 0;
    for (int i = 0; i < 3; i++)
      if (xyz[i] != 0) sum += xyz[i] * other.xyz[i];
    return sum;
  }
};

// Which way a face looks, and which ways its columns and rows count up.
struct Face {
  Direction normal, axes[2];

  // From -1 to 1 across the face.
  double project(int axis, const Direction &direction) const { return axes[axis].dot(direction) / normal.dot(direction); }

  // How fast that changes as the direction moves by `change`.
  double project_change(int axis, const Direction &direction, const Direction &change) const {
    return (axes[axis].dot(change) - project(axis, direction) * normal.dot(change)) / normal.dot(direction);
  }

  Direction toward(double s, double t) const {
    Direction direction;
    for (int i = 0; i < 3; i++) direction.xyz[i] = normal.xyz[i] + s * axes[0].xyz[i] + t * axes[1].xyz[i];
    return direction;
  }
};

constexpr Face cube_faces[6] = {
    {{1, 0, 0}, {{0, 0, -1}, {0, -1, 0}}}, {{-1, 0, 0}, {{0, 0, 1}, {0, -1, 0}}},
    {{0, 1, 0}, {{1, 0, 0}, {0, 0, 1}}},   {{0, -1, 0}, {{1, 0, 0}, {0, 0, -1}}},
    {{0, 0, 1}, {{1, 0, 0}, {0, -1, 0}}},  {{0, 0, -1}, {{-1, 0, 0}, {0, -1, 0}}},
};

// A tie goes to the later axis.
inline u32 face_toward(const Direction &direction) {
  u32 axis = 0;
  for (u32 i = 1; i < 3; i++)
    if (fabs(direction.xyz[i]) >= fabs(direction.xyz[axis])) axis = i;
  return 2 * axis + (direction.xyz[axis] < 0);
}
