"""Workers, interruptions and resumed runs give what one unbroken worker gives."""

import os
import signal
import socket
import subprocess
import sys
import time
from functools import partial

import pytest
from distributed import Client

from benign_sym import InputError, Statement, check
from benign_sym.language.load import load_targets
from benign_sym.notation import n
from benign_sym.results import Settings
from benign_sym.run import jobs
from benign_sym.run.executors import Lost, completed

MANY = """
trace = Sum(eig[i], (i, 1, p))
many = [Statement(f"s{j}", [p <= 2 * j], trace <= (j + 9) * eig[1]) for j in range(1, 30)]
"""


@pytest.fixture
def many(write):
    return write("many.py", MANY)


def wait_for(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


def test_two_processes_give_the_output_of_one(many):
    assert check(many, jobs=2).to_json() == check(many, jobs=1).to_json()


def fatal(x):
    return os._exit(1) if x == 2 else x


def test_a_process_that_dies_costs_only_its_own_job():
    results = dict(completed(fatal, [(x,) for x in range(5)], 2, None))
    assert isinstance(results.pop(2), Lost) and results == {0: 0, 1: 1, 3: 3, 4: 4}


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes_to_the_same_output(many, tmp_path, ending):
    journal = tmp_path / "work"
    command = [sys.executable, "-m", "benign_sym", "check", many, "--json", "--resume", journal]
    # A shell makes its background jobs, and so their children, ignore Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=listen
    )
    wait_for(lambda: journal.exists() and journal.read_bytes().count(b"verdict") > 2)
    process.send_signal(ending)
    output, errors = process.communicate(timeout=60)  # returns once the workers have gone too
    assert not output and b"Traceback" not in errors
    journal.write_bytes(journal.read_bytes()[:-7])
    resumed = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert resumed.stdout.strip() == check(many).to_json()


def test_finished_work_is_reused_only_while_nothing_changes(tmp_path, monkeypatch):
    def fresh(statement, **options):
        before = journal.read_bytes()
        check(statement, resume=journal, **options)
        return journal.read_bytes() != before

    journal, mine = tmp_path / "work", Statement("mine", claims=n >= 1)
    check(mine, resume=journal)
    assert not fresh(mine)
    assert fresh(mine, seed=1) and fresh(mine, effort=2)
    assert fresh(mine.variant("mine", claims=n >= 2)) and fresh(mine.variant("mine", hints=n > 0))
    monkeypatch.setattr(jobs, "_version", lambda: "another")
    assert fresh(mine)


def test_another_file_is_not_taken_for_a_resume_file(many):
    before = many.read_bytes()
    with pytest.raises(InputError, match="not a resume file"):
        check("13", resume=many)
    assert many.read_bytes() == before


def test_an_unreachable_scheduler_gets_a_clear_error():
    with socket.socket() as ours:  # bound, and so no one else's, but not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            check("13", scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def test_a_cluster_that_loses_a_worker_gives_the_same_output(many, tmp_path):
    statements, expected = load_targets([many]).statements, check(many)
    many.unlink()  # the workers need no statement file
    card = tmp_path / "scheduler.json"

    def start(*arguments):
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *shared, "--scheduler-file", card]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]

    def end_a_worker(finished, total):
        if finished == 5:
            processes[-1].kill()

    try:
        wait_for(card.exists)
        with Client(scheduler_file=str(card)) as client:
            client.wait_for_workers(2, timeout=120)
            workers = jobs.Workers(None, client.scheduler.address, end_a_worker)
        results = jobs.check_statements(statements, Settings(), workers)
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert results == [each.result for each in expected]


def test_the_output_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "benign_sym", "check", "15", "--json", "--effort=0.3"]
    runs = (
        subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": x})
        for x in "13"
    )
    first, second = (run.stdout for run in runs)
    assert first == second and b"tested" in first
