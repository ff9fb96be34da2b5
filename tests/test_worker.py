import threading
from concurrent.futures import CancelledError

import pytest

from indelible import worker
from indelible.worker import Priority


class Long:
    """A job that passes checkpoints until it is told to end."""

    def __init__(self):
        self.begun, self.end, self.cleaned_up = threading.Event(), threading.Event(), False

    def __call__(self):
        try:
            self.begun.set()
            while not self.end.wait(0.001):
                worker.report_progress(0.5)
            return "done"
        finally:
            self.cleaned_up = True

    def started(self, priority):
        job = worker.submit(self, priority)
        assert self.begun.wait(60)
        return job


def test_every_job_runs_on_one_thread_that_is_not_the_callers():
    threads = {worker.submit(threading.get_ident, priority).future.result() for priority in Priority}
    assert len(threads) == 1 and threading.get_ident() not in threads


def test_a_more_urgent_job_interrupts_and_an_equal_one_waits():
    long, order = Long(), []
    job = long.started(Priority.MAP)
    waiting = [worker.submit(lambda p=p: order.append(p), p) for p in (Priority.LONG, Priority.MAP, Priority.PREVIEW)]
    waiting[-1].future.result()
    assert order == [Priority.PREVIEW]
    long.end.set()
    waiting[0].future.result()
    assert order == [Priority.PREVIEW, Priority.MAP, Priority.LONG]
    assert job.future.result() == "done"


def test_a_cancelled_job_stops_at_a_checkpoint_and_one_that_is_waiting_never_starts():
    running, waiting = Long(), Long()
    jobs = running.started(Priority.LONG), worker.submit(waiting, Priority.LONG)
    for job in reversed(jobs):
        job.cancel()
    for job in jobs:
        with pytest.raises(CancelledError):
            job.future.result()
    assert running.cleaned_up and not waiting.begun.is_set()


def test_a_fault_reaches_its_own_caller_and_spares_the_job_that_it_interrupted():
    long = Long()
    job = long.started(Priority.LONG)
    with pytest.raises(ZeroDivisionError):
        worker.call(lambda: 1 / 0)
    assert job.progress == 0.5
    long.end.set()
    assert job.future.result() == "done"


def test_the_worker_answers_while_a_library_call_runs_off_it():
    long = Long()
    job = worker.submit(lambda: worker.off_worker(long), Priority.LONG)
    assert long.begun.wait(60)
    assert worker.call(lambda: 7) == 7
    long.end.set()
    assert job.future.result() == "done"


def test_quitting_waits_for_jobs_to_clean_up():
    long = Long()
    long.started(Priority.LONG)
    worker.cancel_all()
    assert long.cleaned_up and worker.is_idle()


def test_a_pause_holds_every_job_but_a_call_until_it_is_resumed(monkeypatch):
    monkeypatch.setattr(worker, "LONGEST_PAUSE_SECONDS", 600)
    worker.pause()
    try:
        held = worker.submit(lambda: "painted", Priority.PREVIEW)
        assert [worker.call(lambda: "answered") for _ in range(20)] == ["answered"] * 20
        assert not held.future.done()
    finally:
        worker.resume()
    assert held.future.result(60) == "painted"


def test_a_pause_that_nobody_resumes_ends_by_itself():
    worker.pause()
    assert worker.submit(lambda: "painted", Priority.MAP).future.result(60) == "painted"
