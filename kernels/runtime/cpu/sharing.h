// Shares a call's elements out over XLA's thread pool, by what they cost.
#pragma once

#include <functional>

#include "xla/ffi/api/ffi.h"

namespace specialops::cpu {

// run(begin, end) takes some of the elements, best a multiple of `lanes`.
struct Job {
  int64_t size, lanes;
  std::function<void(int64_t, int64_t)> run;
  bool is_coarse = false;  // Whether each element is worth a thread.
};

xla::ffi::Future execute(Job job, xla::ffi::ThreadPool pool);

xla::ffi::Future finished(xla::ffi::Error error = xla::ffi::Error::Success());

// How many jobs have been offered to other threads.
int64_t shared_jobs();

}  // namespace specialops::cpu
