// What graphics functions need besides textures.
#pragma once

#include "common.h"

// The threadgroup whose stage values move while no thread runs.
inline u64 current_threadgroup;

// Differences across the caller's quad, in x and y. One whose neighbour is not here is undefined, and stays as it was.
void quad_differences(const double *value, u32 lanes, double (&differences)[2][4]);
