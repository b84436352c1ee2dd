// One row's cost varies a hundredfold with its inputs, so it is measured: a job that is too small
// to be sure of starts on the calling thread, and the time of those first elements decides.
#include "runtime/cpu/sharing.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>

namespace specialops::cpu {
namespace {

namespace ffi = xla::ffi;
using Microseconds = std::chrono::duration<double, std::micro>;

// A thread is worth waking for this many elements of any row, or for this much work.
constexpr int64_t kSureShare = 1 << 13;
constexpr Microseconds kWorthWaking(40), kLongEnoughToTell(8);
// The most elements that a thread claims at once.
constexpr int64_t kLargestShare = 1 << 18;

std::atomic<int64_t> shared_count{0};

struct SharedJob {
  const Job job;
  const int64_t size, share;
  std::atomic<int64_t> next;
  // Counts elements, so a thread that starts late delays nothing.
  ffi::CountDownPromise unfinished;

  void work() {
    for (int64_t begin; (begin = next.fetch_add(share)) < size;) {
      const int64_t end = std::min(begin + share, size);
      job.run(begin, end);
      unfinished.CountDown(end - begin);
    }
  }
};

struct Trial {
  int64_t done;
  Microseconds rest;  // What the other elements would take on this thread.
};

Trial start_here(const Job& job, int64_t size, int64_t lanes) {
  const auto start = std::chrono::steady_clock::now();
  for (int64_t done = 0, end = 2 * lanes;; done = end, end *= 8) {
    end = std::min(end, size);
    job.run(done, end);
    const Microseconds taken = std::chrono::steady_clock::now() - start;
    if (end == size || taken >= kLongEnoughToTell) return {end, taken * (size - end) / end};
  }
}

}  // namespace

ffi::Future finished(ffi::Error error) {
  ffi::CountDownPromise promise(1);
  ffi::Future future(promise);
  promise.CountDown(error);
  return future;
}

ffi::Future execute(Job job, ffi::ThreadPool pool) {
  const int64_t size = job.size, lanes = job.lanes;
  if (size == 0) return finished();
  int64_t done = 0, threads = job.is_coarse ? size : size / kSureShare;
  if (threads < pool.num_threads() && !job.is_coarse) {
    const Trial trial = start_here(job, size, lanes);
    done = trial.done;
    threads = std::max(threads, static_cast<int64_t>(trial.rest / kWorthWaking));
  }
  const int64_t packs = (size - done + lanes - 1) / lanes;
  threads = std::min({threads, pool.num_threads(), packs});
  if (threads <= 1) {
    if (done < size) job.run(done, size);
    return finished();
  }
  ++shared_count;
  const int64_t share = std::clamp(packs / (4 * threads) * lanes, lanes, kLargestShare);
  const std::shared_ptr<SharedJob> shared(
      new SharedJob{std::move(job), size, share, done, ffi::CountDownPromise(size - done)});
  ffi::Future future(shared->unfinished);
  for (int64_t i = 1; i < threads; ++i) pool.Schedule([shared] { shared->work(); });
  shared->work();
  return future;
}

int64_t shared_jobs() { return shared_count; }

}  // namespace specialops::cpu
