#include "app/cli/interruption.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <semaphore.h>

namespace assay::cli {
namespace {

// A handler may post a semaphore but not request a stop, so a thread does that for it.
sem_t arrival;
std::atomic<int> received = 0;

void onSignal(int number)
{
    received = number;
    sem_post(&arrival);
}

void handle(int number, void (*handler)(int), unsigned flags = 0)
{
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(flags | SA_RESTART);
    sigaction(number, &action, nullptr);
}

} // namespace

Interruption::Interruption()
{
    sem_init(&arrival, 0, 0);
    m_waiter = std::jthread([this] {
        while (sem_wait(&arrival) != 0 && errno == EINTR) {
        }
        m_source.request_stop();
    });
    handle(SIGINT, onSignal, SA_RESETHAND);
    handle(SIGTERM, onSignal);
}

Interruption::~Interruption()
{
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
    sem_post(&arrival);
}

int Interruption::exitCode()
{
    return 128 + received;
}

} // namespace assay::cli
