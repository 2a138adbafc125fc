#include "sim/os/interruption.hpp"

#include <atomic>

#include <semaphore.h>

namespace vklife {
namespace {

// A signal handler can reach nothing but a static, and may call little more than sem_post.
struct Request {
  std::atomic<int> signal = 0;
  sem_t arrivals{};
};

Request& request() {
  static constinit Request only;
  return only;
}

void noteSignal(int signal) {
  int none = 0;
  request().signal.compare_exchange_strong(none, signal);
  // SIGTERM and SIGHUP stay handled: they often come twice, from a shell or `timeout` and from the kernel.
  if (signal == SIGINT) std::signal(signal, SIG_DFL);
  sem_post(&request().arrivals);
}

}  // namespace

Interruption::Interruption(std::function<void()> wake) {
  sem_init(&request().arrivals, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    previous_.emplace_back(signal, std::signal(signal, noteSignal));
    // nohup keeps a run going by ignoring SIGHUP.
    if (signal == SIGHUP && previous_.back().second == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  if (!wake) return;
  waker_ = std::jthread([wake = std::move(wake)](const std::stop_token& stop) {
    const std::stop_callback release(stop, [] { sem_post(&request().arrivals); });
    for (; !stop.stop_requested(); wake()) sem_wait(&request().arrivals);
  });
}

Interruption::~Interruption() {
  for (const auto& [signal, handler] : previous_) std::signal(signal, handler);
}

int Interruption::exitStatus() const {
  const int signal = request().signal;
  return signal == 0 ? 0 : 128 + signal;
}

}  // namespace vklife
