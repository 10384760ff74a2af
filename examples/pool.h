// A small pthread pool for hb_tasks, for a game that has no job system of its own.
//
//     pool workers;
//     pool_start(&workers, 4);
//     hb_world_options options = {.tasks = pool_tasks(&workers)};
//     ...
//     pool_stop(&workers);
#ifndef EXAMPLES_POOL_H
#define EXAMPLES_POOL_H

#include <hitbox/world.h>

#include <pthread.h>

typedef struct pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work, all_done;
    pthread_t threads[HB_MAX_WORKERS];
    int thread_count;
    bool stopping;

    void (*task)(void *data, int index);
    void *data;
    int count, started, finished;
} pool;

// Runs tasks until none is left to start. The lock is held, except during a task.
static inline void pool_drain(pool *workers)
{
    while (workers->started < workers->count) {
        const int index = workers->started++;
        pthread_mutex_unlock(&workers->lock);
        workers->task(workers->data, index);
        pthread_mutex_lock(&workers->lock);
        if (++workers->finished == workers->count)
            pthread_cond_signal(&workers->all_done);
    }
}

static inline void *pool_thread(void *context)
{
    pool *workers = context;
    pthread_mutex_lock(&workers->lock);
    for (pool_drain(workers); !workers->stopping; pool_drain(workers))
        pthread_cond_wait(&workers->has_work, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

static inline void pool_run(void *context, void (*task)(void *data, int index), void *data,
                            int count)
{
    pool *workers = context;
    pthread_mutex_lock(&workers->lock);
    workers->task = task;
    workers->data = data;
    workers->count = count;
    workers->started = workers->finished = 0;
    pthread_cond_broadcast(&workers->has_work);
    pool_drain(workers);
    while (workers->finished < count)
        pthread_cond_wait(&workers->all_done, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

// The calling thread is one of the `count` workers, so the pool works even if no other starts.
static inline void pool_start(pool *workers, int count)
{
    *workers = (pool){.stopping = false};
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_work, NULL);
    pthread_cond_init(&workers->all_done, NULL);
    while (workers->thread_count + 1 < count && workers->thread_count + 1 < HB_MAX_WORKERS &&
           !pthread_create(&workers->threads[workers->thread_count], NULL, pool_thread, workers))
        workers->thread_count++;
}

static inline hb_tasks pool_tasks(pool *workers)
{
    return (hb_tasks){pool_run, workers, workers->thread_count + 1};
}

static inline void pool_stop(pool *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->has_work);
    pthread_cond_destroy(&workers->all_done);
    pthread_mutex_destroy(&workers->lock);
}

#endif
