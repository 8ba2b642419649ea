// Threads that help the caller through a list of tasks. They live within one call of the engine,
// and tasks touch neither the budget nor the allocator.
#ifndef NIM_BASE_WORKERS_H
#define NIM_BASE_WORKERS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "base/budget.h"

enum {
    MOST_WORKERS = 63
};

// Does task number `index`, and returns the work that it took.
typedef int64_t Task(void *context, size_t index);

// Zeroed, it has no threads, and the caller does every task.
typedef struct {
    Task *task;
    void *context;
    atomic_size_t unclaimed;
    atomic_size_t unfinished;
    atomic_int sleepers;
    atomic_bool closing;
    bool started;
    size_t count;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    pthread_t threads[MOST_WORKERS];
} Workers;

// Starts threads to make `threads` with the caller, or as many as the system allows. Only the
// first call has an effect.
void workers_start(Workers *workers, int threads);

// Joins the threads. No tasks may be posted.
void workers_stop(Workers *workers);

// Hands out the tasks count - 1 down to 0. Call workers_finish before posting again.
void workers_post(Workers *workers, Task *task, void *context, size_t count);

// Takes part in the posted tasks and waits for them. After a failure, some may be left undone.
Status workers_finish(Budget *budget, Workers *workers);

// Drops the posted tasks that have not begun, and waits for the others.
void workers_abandon(Workers *workers);

// One turn of a loop that waits for another thread. `turns` starts from 0.
void workers_pause(unsigned *turns);

#endif
