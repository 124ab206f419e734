// Turns crashes, hangs and undefined behaviour into answers.
#pragma once

#include "common.h"

// Return addresses are reported from here, the start of the loaded library.
inline u64 library_base;

void catch_crashes();
// The limit is in processor time, so a busy machine does not trip it. Zero lifts it.
void limit_time(u64 milliseconds);
