// Logging (section 6.20). The host keeps one log, whatever the subsystem, category and type.
#pragma once

#include "runner_values.h"

#if __METAL_VERSION__ >= 320
namespace __metal {

template <class... Values> void log_message(const __constant char *format, Values... values) {
  static_assert(((lanes_of<Values> > 0 || __is_pointer(Values)) && ...), "only scalars, vectors and pointers can be logged");
  abi::log_argument arguments[] = {{describe<scalar_of<Values>>(), lanes_of<Values> + __is_pointer(Values), &values}..., {}};
  abi::__metal_log(ulong(format), arguments, sizeof...(values));
}

} // namespace __metal

namespace metal {

enum log_type { log_type_debug, log_type_info, log_type_default, log_type_error, log_type_fault };

struct os_log {
  constexpr os_log(const __constant char *subsystem, const __constant char *category) __constant {}

#define __METAL_LOG(name, ...) \
  template <size_t N, class... Values> \
  void name(__VA_ARGS__ const __constant char (&format)[N], Values... values) __constant { \
    __metal::log_message(format, values...); \
  }
  __METAL_LOG(log_with_type, log_type, )
  __METAL_LOG(log_debug, )
  __METAL_LOG(log_info, )
  __METAL_LOG(log, )
  __METAL_LOG(log_error, )
  __METAL_LOG(log_fault, )
};

static __constant os_log os_log_default(nullptr, nullptr);

} // namespace metal
#endif
