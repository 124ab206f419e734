// The control points of a post-tessellation vertex function (5.2.3.2), and the tessellation factors that a kernel
// writes.
#pragma once

#include "runner_values.h"

#if __METAL_SINCE(120, 120)
namespace metal {

template <class T> struct patch_control_point {
  size_t size() const { return __count; }

  const T operator[](size_t i) const {
    __metal::check_range("the control point", i, __count);
    return __points[i];
  }

  const __private T *__points;
  uint __count;
};

struct MTLQuadTessellationFactorsHalf {
  half edgeTessellationFactor[4];
  half insideTessellationFactor[2];
};

struct MTLTriangleTessellationFactorsHalf {
  half edgeTessellationFactor[3];
  half insideTessellationFactor;
};

} // namespace metal
#endif
