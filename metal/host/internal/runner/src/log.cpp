// os_log (6.20). Each message is a line on standard error.
#include "number.h"
#include "scheduler.h"

namespace {

// Like Metal's log buffer, the log drops what does not fit.
constexpr long log_capacity = 1 << 20;
constexpr u64 longest_options = 8;
long logged_bytes;

void print_scalar(const char *options, u64 options_length, char conversion, const log_argument &argument, u32 lane) {
  bool as_float = strchr("aAeEfFgG", conversion);
  if (as_float == is_integer(argument.type)) fault("os_log: %%%c does not suit the type of its argument", conversion);
  char format[longest_options + 4];
  snprintf(format, sizeof format, "%%%.*s%s%c", int(options_length), options, as_float || strchr("cp", conversion) ? "" : "l", conversion);
  if (as_float) {
    logged_bytes += fprintf(stderr, format, load_number(argument.value, lane, argument.type));
    return;
  }
  // A scalar narrower than int is promoted, and the conversion then decides the sign.
  u32 width = 8 * (argument.lanes == 1 ? larger<u32>(argument.type.bytes, 4) : argument.type.bytes);
  u64 bits = load_integer(argument.value, lane, argument.type) & ~u64(0) >> (64 - width);
  logged_bytes += fprintf(stderr, format, strchr("di", conversion) ? sign_extend(bits, width) : bits);
}

// Prints the conversion that follows a percent sign, and returns its last character.
const char *print_argument(const char *options, const log_argument &argument) {
  u64 options_length = strspn(options, "-+ #.0123456789");
  const char *next = options + options_length;
  u32 lanes = 1;
  if (next[0] == 'v' && next[1] >= '2' && next[1] <= '4') {
    lanes = next[1] - '0';
    next += 2;
  }
  next += strspn(next, "hljzt");
  if (options_length > longest_options || !*next || !strchr("aAcdeEfFgGiopuxX", *next))
    fault("os_log: cannot print %%%.*s", int(next + 1 - options), options);
  if (lanes != argument.lanes) fault("os_log: a conversion for %u components has an argument with %u", lanes, argument.lanes);
  for (u32 lane = 0; lane < lanes; lane++) {
    if (lane > 0) fputc(',', stderr);
    print_scalar(options, options_length, *next, argument, lane);
  }
  return next;
}

} // namespace

extern "C" void __metal_log(u64 format, const log_argument *arguments, u32 count) {
  if (!running->has_side_effects() || logged_bytes > log_capacity) return;
  u32 used = 0;
  for (const char *next = reinterpret_cast<const char *>(format); *next; next++, logged_bytes++) {
    if (*next != '%' || *++next == '%') {
      fputc(*next, stderr);
    } else if (used < count) {
      next = print_argument(next, arguments[used++]);
    } else {
      fault("os_log: the format needs more than %u arguments", count);
    }
  }
  fputc('\n', stderr);
  logged_bytes++;
}
