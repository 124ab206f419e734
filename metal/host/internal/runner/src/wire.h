// Jobs and answers are 64-bit words and counted runs of bytes. wire.go is the other end.
#pragma once

#include "common.h"

inline void read_bytes(void *to, u64 count) {
  if (fread(to, 1, count, stdin) != count) fault("the job is cut short");
}

inline u64 read_word() {
  u64 word;
  read_bytes(&word, sizeof word);
  return word;
}

inline float read_float() {
  u32 bits = read_word();
  return __builtin_bit_cast(float, bits);
}

inline Span<byte> read_blob() {
  Span<byte> blob = allocate<byte>(read_word());
  read_bytes(blob.items, blob.count);
  return blob;
}

inline const char *read_text() { return reinterpret_cast<const char *>(read_blob().items); }

template <class T> Span<T> read_list(T (*read_item)()) {
  Span<T> list = allocate<T>(read_word());
  for (T &item : list) item = read_item();
  return list;
}

inline void write_word(u64 word) { fwrite(&word, sizeof word, 1, stdout); }

inline void write_blob(const void *from, u64 count) {
  write_word(count);
  if (count > 0) fwrite(from, 1, count, stdout);
}

inline void write_blob(Span<byte> blob) { write_blob(blob.items, blob.count); }
inline void write_text(const char *text) { write_blob(text, strlen(text)); }

enum Answer : u64 { finished, faulted };
