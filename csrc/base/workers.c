#include "base/workers.h"

#include <sched.h>
#include <signal.h>

// Tasks take microseconds, less than waking a thread does, so a thread with nothing to do spins at
// first. Then it yields, in case the thread that it waits for has no core, and at last it sleeps.
enum {
    SPINS = 200,
    TURNS_BEFORE_SLEEP = SPINS + 400,
};

void workers_pause(unsigned *turns) {
    if (++*turns > SPINS) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

// Does one task if any is left. The posting cannot change while a claimed task is unfinished.
static bool do_task(Workers *workers, int64_t *work) {
    size_t left = atomic_load(&workers->unclaimed);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&workers->unclaimed, &left, left - 1)) {
            *work = workers->task(workers->context, left - 1);
            atomic_fetch_sub(&workers->unfinished, 1);
            return true;
        }
    }
    return false;
}

static void sleep_until_needed(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    atomic_fetch_add(&workers->sleepers, 1);
    while (atomic_load(&workers->unclaimed) == 0 && !atomic_load(&workers->closing)) {
        pthread_cond_wait(&workers->wake, &workers->lock);
    }
    atomic_fetch_sub(&workers->sleepers, 1);
    pthread_mutex_unlock(&workers->lock);
}

static void wake_sleepers(Workers *workers) {
    if (atomic_load(&workers->sleepers) > 0) {
        pthread_mutex_lock(&workers->lock);
        pthread_cond_broadcast(&workers->wake);
        pthread_mutex_unlock(&workers->lock);
    }
}

static void *run_worker(void *argument) {
    Workers *workers = argument;
    unsigned turns = 0;
    while (!atomic_load(&workers->closing)) {
        int64_t work = 0;
        if (do_task(workers, &work)) {
            turns = 0;
        } else if (turns < TURNS_BEFORE_SLEEP) {
            workers_pause(&turns);
        } else {
            sleep_until_needed(workers);
            turns = 0;
        }
    }
    return NULL;
}

void workers_start(Workers *workers, int threads) {
    if (workers->started || threads <= 1 || pthread_mutex_init(&workers->lock, NULL) != 0) {
        return;
    }
    if (pthread_cond_init(&workers->wake, NULL) != 0) {
        pthread_mutex_destroy(&workers->lock);
        return;
    }
    workers->started = true;
    // Threads inherit this mask, so the host's signal handlers keep running on its own threads.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (workers->count < MOST_WORKERS && workers->count + 1 < (size_t)threads &&
           pthread_create(&workers->threads[workers->count], NULL, run_worker, workers) == 0) {
        workers->count++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void workers_stop(Workers *workers) {
    if (!workers->started) {
        return;
    }
    atomic_store(&workers->closing, true);
    wake_sleepers(workers);
    for (size_t index = 0; index < workers->count; index++) {
        pthread_join(workers->threads[index], NULL);
    }
    pthread_cond_destroy(&workers->wake);
    pthread_mutex_destroy(&workers->lock);
}

void workers_post(Workers *workers, Task *task, void *context, size_t count) {
    workers->task = task;
    workers->context = context;
    atomic_store(&workers->unfinished, count);
    atomic_store(&workers->unclaimed, count);
    wake_sleepers(workers);
}

Status workers_finish(Budget *budget, Workers *workers) {
    Status status = STATUS_OK;
    int64_t work = 0;
    while (status == STATUS_OK && do_task(workers, &work)) {
        status = budget_spend(budget, work);
    }
    workers_abandon(workers);
    return status;
}

void workers_abandon(Workers *workers) {
    atomic_fetch_sub(&workers->unfinished, atomic_exchange(&workers->unclaimed, 0));
    unsigned turns = 0;
    while (atomic_load(&workers->unfinished) > 0) {
        workers_pause(&turns);
    }
}
