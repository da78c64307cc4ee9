"""`--scheduler`, on a real Dask scheduler and workers on loopback."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

DASK = [sys.executable, "-m", "dask"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def cluster(rps, tmp_path):
    """The address, and a scheduler and two workers, from whom bubblewrap hides the bots' folder if it is there."""
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    hidden = (
        ["bwrap", "--dev-bind", "/", "/", "--tmpfs", rps.folder, "--die-with-parent"] if shutil.which("bwrap") else []
    )
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*hidden, *DASK, "worker", address, "--nthreads", "1", "--no-nanny", *local]
    options = {"cwd": tmp_path, "stderr": subprocess.DEVNULL, "env": os.environ | {"TMPDIR": str(rps.temporary)}}
    processes = [
        subprocess.Popen(command, **options)
        for command in ([*DASK, "scheduler", "--port", str(port), *local], worker, worker)
    ]
    try:
        from distributed import Client

        with Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()
        rps.wait_until(lambda: not rps.leftovers(), 10)


def test_with_a_worker_killed_midway_the_results_are_the_local_ones(rps, samples, cluster):
    address, (_, worker, _) = cluster
    shutil.copytree(samples / "with_sibling", rps.folder / "sibling")
    rps.write("big/table7.bin", b"P" * (5 << 20))
    rps.bot("big/RPS.py", "return open(f'table{n}.bin').read(1) if n == 7 else 'R'")
    rps.write("echo.py", "while True: print(input() or 'R')")
    rps("play", "qtable", "abbey", "--save", "q.json")
    names = ("sibling", "big", "qtable:load=q.json", "mrugesh", "uniform", f'exec:"{sys.executable}" echo.py')
    command = ("tournament", *names, "--seed", 1, "--rounds", 200, "--matches", 8, "--json")
    with rps.start(*command, "--scheduler", address, "--out", "r.db") as process:
        rps.wait_until(
            lambda: (
                process.poll() is not None
                or ((rps.folder / "r.db").exists() and (rps.folder / "r.db").stat().st_size > 30_000)
            )
        )
        assert process.poll() is None, process.stderr.read()
        worker.kill()
        out, err = process.communicate(timeout=120)
    assert (out, err) == (rps(*command).stdout, "")
    assert '"excluded": []' in out
    assert rps.json(*command, "--out", "r.db")["matches_played"] == 0


def test_a_worker_that_joins_late_is_used(rps, cluster):
    address, processes = cluster
    from distributed import Client

    rps.bot("b.py", "time.sleep(0.05); return 'P'", "import gc, time")
    command = ("tournament", "b.py", "rock", "--rounds", 20, "--matches", 999, "--scheduler", address)
    with rps.start(*command) as process, Client(address) as client:
        rps.wait_until(lambda: len(list(rps.temporary.glob("rps-*"))) > 1)
        worker = [*processes[1].args, "--nthreads", "3"]
        processes.append(subprocess.Popen(worker, stderr=subprocess.DEVNULL, env=rps.env))
        rps.wait_until(lambda: sum(map(len, client.processing().values())) >= 5)
        process.kill()


def test_a_scheduler_that_is_lost_is_an_error_in_words(rps, cluster):
    address, (scheduler, *_) = cluster
    with rps.start("tournament", "classic", "--matches", 10_000, "--scheduler", address) as process:
        rps.wait_until(lambda: len(list(rps.temporary.glob("rps-*"))) > 1)
        scheduler.kill()
        _, err = process.communicate(timeout=120)
    assert (process.returncode, err.count("\n")) == (2, 1), err
    assert f"The cluster at {address} failed" in err


def test_a_scheduler_that_cannot_be_reached(rps):
    assert "Cannot reach" in rps.refusal("tournament", "rock", "kris", "--scheduler", f"tcp://127.0.0.1:{free_port()}")
