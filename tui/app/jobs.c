#include "tui/app/jobs.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BACKGROUND_NICENESS = 5 };

struct Job {
    const SlowWork *work;
    Plan *plan;
    SectionId item; /* for work on one, or 0 */
    Ledger *ledger;
    const void *last; /* the result that it improves on, which the slot keeps until this job ends */
    void *result;
    GThread *thread; /* NULL once it is collected */
    Setting setting; /* its own, for work on a request */
    Headway headway;
    gint ended;
    void (*task)(void *data); /* in place of `work` */
    void *data;
};

static GSList *uncollected;
static gint wants_frame;
static int wake_pipe[2] = {-1, -1};

int jobs_descriptor(void) {
    if (wake_pipe[0] >= 0)
        return wake_pipe[0];
    g_autoptr(GError) error = NULL;
    if (!g_unix_open_pipe(wake_pipe, FD_CLOEXEC, &error))
        g_error("cannot make a pipe: %s", error->message);
    g_unix_set_fd_nonblocking(wake_pipe[0], true, NULL);
    g_unix_set_fd_nonblocking(wake_pipe[1], true, NULL);
    return wake_pipe[0];
}

/* A full pipe refuses the byte, but is readable already. */
static void wake_main_thread(void) {
    G_GNUC_UNUSED ssize_t written = write(wake_pipe[1], "", 1);
}

static void *do_work(Job *job) {
    if (job->work->run_on_request)
        return job->work->run_on_request(
            &(Request){&job->setting, job->plan->document, .plan = job->plan, .ledger = job->ledger,
                       .item = job->item ? plan_item(job->plan, job->item) : NULL, .headway = &job->headway});
    if (job->work->improve)
        return job->work->improve(job->plan, job->last, &job->headway.cancelled);
    return job->work->run(job->plan, &job->headway.cancelled);
}

static void *run(void *data) {
    Job *job = data;
#ifdef __linux__
    /* The work takes every core, and keys must come first. Only Linux keeps this to the thread and those it starts. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
#endif
    if (job->task) {
        job->task(job->data);
    } else {
        job->ledger = ledger_evaluate(job->plan, (LedgerOptions){0});
        job->result = do_work(job);
    }
    g_atomic_int_set(&job->ended, true);
    wake_main_thread();
    return NULL;
}

static Job *launch(Job wanted) {
    Job *job = g_memdup2(&wanted, sizeof wanted);
    job->headway.ask_for_frame = jobs_ask_for_frame;
    jobs_descriptor();
    uncollected = g_slist_prepend(uncollected, job);
    job->thread = g_thread_new("job", run, job);
    return job;
}

Job *job_start_task(void (*task)(void *data), void *data) {
    return launch((Job){.task = task, .data = data});
}

bool job_has_ended(const Job *job) {
    return !job->thread;
}

void jobs_ask_for_frame(void) {
    g_atomic_int_set(&wants_frame, true);
    wake_main_thread();
}

void job_free(Job *job) {
    if (job->thread) {
        g_atomic_int_set(&job->headway.cancelled, true);
        g_thread_join(job->thread);
        uncollected = g_slist_remove(uncollected, job);
    }
    if (job->result)
        job->work->free(job->result);
    ledger_free(job->ledger);
    plan_free(job->plan);
    setting_take_back(&job->setting);
    g_free(job);
}

static bool is_for(const Job *job, const Plan *plan, SectionId item) {
    return job && job->item == item && job->plan->book == plan->book && job->plan->budget_fx == plan->budget_fx &&
           document_equal(job->plan->document, plan->document);
}

bool job_slot_follow(JobSlot *slot, const SlowWork *work, const Request *request) {
    const Plan *plan = request->plan;
    SectionId item = work->is_about_item && request->item ? request->item->id : 0;
    bool is_needed = (!work->is_needed || work->is_needed(plan)) && (item || !work->is_about_item);
    bool has_changed = false;
    if (slot->running && !is_for(slot->running, plan, item))
        job_slot_cancel(slot);
    if (slot->running && !slot->running->thread) {
        has_changed = !slot->running->headway.cancelled;
        if (has_changed) {
            g_clear_pointer(&slot->finished, job_free);
            slot->finished = g_steal_pointer(&slot->running);
        }
        g_clear_pointer(&slot->running, job_free);
    }
    if (!is_needed && slot->finished && !(slot->running && slot->running->last)) {
        g_clear_pointer(&slot->finished, job_free);
        has_changed = true;
    }
    const void *last = work->improve && slot->finished ? slot->finished->result : NULL;
    slot->is_behind = is_needed && (!is_for(slot->finished, plan, item) || (last && !work->is_final(last)));
    Setting bare = setting_with(request->setting, NULL);
    /* The plan has resolved once against this book, so it does again. */
    if (slot->is_behind && !slot->running)
        slot->running = launch((Job){.work = work,
                                     .plan = plan_resolve(plan->document, plan->book, plan->today, NULL),
                                     .item = item,
                                     .last = last,
                                     .setting = work->run_on_request ? setting_lend(&bare) : (Setting){0}});
    return has_changed;
}

bool job_slot_aim(const JobSlot *slot, Request *request) {
    if (!slot->finished)
        return !slot->is_behind;
    request->plan = slot->finished->plan;
    request->ledger = slot->finished->ledger;
    request->worked = slot->finished->result;
    return true;
}

Label job_slot_progress(const JobSlot *slot) {
    return slot->running && !slot->running->headway.cancelled ? headway_text(&slot->running->headway) : (Label){""};
}

void job_slot_cancel(JobSlot *slot) {
    if (slot->running)
        g_atomic_int_set(&slot->running->headway.cancelled, true);
}

void job_slot_clear(JobSlot *slot) {
    g_clear_pointer(&slot->running, job_free);
    g_clear_pointer(&slot->finished, job_free);
    slot->is_behind = false;
}

bool jobs_collect(void) {
    char wakes[256];
    while (read(jobs_descriptor(), wakes, sizeof wakes) > 0)
        continue;
    bool has_any = g_atomic_int_compare_and_exchange(&wants_frame, true, false);
    for (GSList *link = uncollected; link;) {
        Job *job = link->data;
        link = link->next;
        if (!g_atomic_int_get(&job->ended))
            continue;
        g_clear_pointer(&job->thread, g_thread_unref);
        uncollected = g_slist_remove(uncollected, job);
        has_any = true;
    }
    return has_any;
}

bool jobs_wait(void) {
    if (!uncollected)
        return false;
    while (!jobs_collect())
        poll(&(struct pollfd){jobs_descriptor(), POLLIN}, 1, -1);
    return true;
}
