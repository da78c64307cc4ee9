"""Who runs the jobs: this process, or an executor of referees elsewhere."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from rps.run.cluster import Cluster
from rps.run.jobs import Job
from rps.run.sitting import Outcome
from rps.run.workers import Workers
from rps.seats import cores
from rps.seats.venue import new_venue
from rps.settings import MAX_JOBS, Settings, check_whole


@dataclass(frozen=True)
class Crew:
    size: int
    """How many jobs run at once."""
    room: int
    """How many may be submitted and unfinished."""
    submit: Callable[[Job], Future[Outcome]]


@contextmanager
def new_crew(settings: Settings, jobs: int | None = None, scheduler: str | None = None) -> Iterator[Crew]:
    """By default, a referee on every core."""
    size = cores.available() if jobs is None else jobs
    check_whole("jobs", size, 1, MAX_JOBS)
    with ExitStack() as stack:
        venue = stack.enter_context(new_venue(settings))
        referees: Workers | Cluster | None = None
        if scheduler:
            referees = Cluster(scheduler, settings)
            size = referees.size
        elif size > 1:
            referees = Workers(venue.scratch, settings)
        # Each thread only waits for a referee. They are told to stop first, and then the threads end.
        executor = ThreadPoolExecutor(size)
        stack.callback(executor.shutdown, wait=False, cancel_futures=True)
        if referees:
            stack.enter_context(closing(referees))

        def submit(job: Job) -> Future[Outcome]:
            if referees and not any(entrant.function for entrant in job.entrants.values()):
                return executor.submit(referees.run, job)
            done: Future[Outcome] = Future()
            done.set_result(job.run(venue))
            return done

        yield Crew(size, size + 1 if referees else 1, submit)
