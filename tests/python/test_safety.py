"""Threads, signals and the collector. Each test has its own process, since a fault is a crash."""

import pytest

LOOP = """return require "pursuit".game { players = { "a", "b" },
    rules = function() while true do end end }"""
PRINTING = "for i = 1, 1e15 do\nif i % 1000000 == 0 then print(i) end end"
LONG_WORK = {
    "tables": "pursuit.solve('random:250,500', 'cops', cops=3, threads=2).counts()",
    "lua": f"pursuit.solve('path:3', {LOOP!r})",
    "printing": f"sys.stderr = Silent(); pursuit.solve('path:3', {PRINTING!r})",
    "sweep": f"list(pursuit.sweep(['path:3'] * 9, {LOOP!r}))",
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_ctrl_c_stops_work_that_lets_other_threads_run(work, script):
    output = script(f"""
        import io, os, signal, sys, threading, pursuit
        class Silent(io.TextIOBase):
            def write(self, text): return len(text)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {LONG_WORK[work]}
        except KeyboardInterrupt:
            print("stopped")
        print(pursuit.solve("path:3").winner)
    """)
    assert output == "stopped\nmouse\n"


def test_a_handler_that_comes_back_into_the_call_is_refused(script):
    output = script("""
        import signal, pursuit
        small = pursuit.solve("path:3", "cops")
        signal.signal(signal.SIGALRM, lambda *_: small.value())
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            pursuit.solve("random:250,500", "cops", cops=3).counts()
        except pursuit.UsageError as error:
            print(error)
    """)
    assert "in the middle of a call" in output


def test_objects_are_shared_and_dropped_in_any_order(script):
    output = script("""
        import gc, random, sys, threading, pursuit
        sys.setswitchinterval(1e-5)
        gc.set_threshold(20)
        games = [("cycle:7", "cops"), ("path:6", "hunters"), ("grid:3x3", "catmouse")]
        lines = [list(map(dict, pursuit.solve(*game).line())) for game in games]
        pool = [None] * 12

        def work(seed):
            dice = random.Random(seed)
            for _ in range(150):
                slot, game = dice.randrange(len(pool)), dice.randrange(len(games))
                held, pool[dice.randrange(len(pool))] = pool[slot], None
                if held is None:
                    solution = pursuit.solve(*games[game], seed=dice.randrange(8))
                    held = [game, solution, solution.line()]
                    held.append(held)  # so that only the collector frees it
                    pool[slot] = held
                game, solution, line = held[:3]
                assert list(map(dict, solution.line(line[0]))) == lines[game]
                solution.moves(dice.choice(line))

        threads = [threading.Thread(target=work, args=(seed,)) for seed in range(5)]
        for thread in threads: thread.start()
        for thread in threads: thread.join()
        last = pursuit.solve("path:3").line()[-1]
        pursuit._rulesets._latest.kept.clear()
        gc.collect()
        print(last.ending)
    """)
    assert output == "the mouse reaches the hole\n"


def test_the_interpreter_may_exit_during_a_solve(script):
    output = script("""
        import threading, time, pursuit
        work = lambda: pursuit.solve("random:250,500", "cops", cops=3, threads=2).counts()
        threading.Thread(target=work, daemon=True).start()
        unfinished = pursuit.sweep(["petersen"] + ["plane:9"] * 9, "cops", least="cops")
        print(next(unfinished))
        time.sleep(0.2)
    """)
    assert output == "3\n"


def test_a_fork_during_a_solve(script):
    output = script("""
        import os, threading, time, warnings, pursuit
        warnings.filterwarnings("ignore", ".*fork")
        small = pursuit.solve("path:3", "cops")
        rules = pursuit._rulesets._latest.kept
        def work():
            pursuit._rulesets._latest.kept = rules
            pursuit.solve("random:250,500", "cops", cops=3).counts()
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.2)
        if os.fork() == 0:
            try:
                small.value()
            except pursuit.UsageError:
                print(pursuit.solve("path:3", "cops").winner, flush=True)
            os._exit(0)
        os.wait()
    """)
    assert output == "cops\n"


def test_the_native_functions_check_their_arguments(script):
    output = script("""
        import itertools, pursuit
        from pursuit import _native
        a, b = pursuit.solve("path:3"), pursuit.solve("path:4", "cops")
        rules = pursuit._rulesets.ruleset_for("catmouse", pursuit._options.Options())
        foreign = (a._native, b.position()._query[1])
        things = [None, 7, "x", (), (None,), foreign, a._native, a._labels.graph, rules.native]
        functions = [f for f in vars(_native).values() if type(f) is type(len)]
        for function, count in itertools.product(functions, range(5)):
            for arguments in itertools.product(things + [a._start], repeat=count):
                try:
                    function(*arguments)
                except (TypeError, ValueError, SystemError, pursuit.Error):
                    pass
        print(a.line()[-1]["mouse"])
    """)
    assert output == "0\n"


def test_it_needs_neither_networkx_nor_numpy(script):
    output = script("""
        import sys
        sys.modules["numpy"] = sys.modules["networkx"] = None
        import pursuit
        print(pursuit.solve([(0, 1), (1, 2)]).winner)
    """)
    assert output == "mouse\n"
