# Runs one script again and again, each time in a fork of this interpreter. `server.rs` has the protocol.
import atexit
import gc
import os
import resource
import sys

LONGEST_RUN = 0.15  # A slower one is done again in a new process anyway.
TYPE_CHECKING = False  # Importing `typing` would change what the script finds loaded.
if TYPE_CHECKING:
    from types import CodeType


def prepare(script: str) -> "CodeType":
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec")
    # Loading these has no effect that a script could see, and `random` seeds itself again in a fork.
    harmless = "array bisect collections copy dataclasses datetime decimal fractions functools heapq io itertools"
    harmless += " json math operator queue random re statistics string threading traceback typing"
    before = set(sys.modules)
    for name in harmless.split():
        if name in code.co_names:
            __import__(name)
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    for name in set(sys.modules) - before:
        own = os.path.join(sys.path[0], name)
        if os.path.exists(own + ".py") or os.path.exists(os.path.join(own, "__init__.py")):
            sys.exit("a file beside the script hides a module")
    return code


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(code: "CodeType", script: str) -> None:
    """Ends as Python would, but without taking apart the modules that the server has loaded."""
    main = type(sys)("__main__")
    main.__file__ = script
    vars(main)["__builtins__"] = sys.modules["builtins"]
    # The server's own module must stay alive, since this function lives in it.
    sys.modules["__server__"], sys.modules["__main__"] = sys.modules["__main__"], main
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as leaving:
        if not isinstance(leaving.code, (int, type(None))) or leaving.code:
            os._exit(1)
    if "threading" in sys.modules:
        vars(sys.modules["threading"])["_shutdown"]()
    atexit._run_exitfuncs()
    flush()
    # A file that the script has left open is written out as it goes.
    vars(main).clear()
    gc.collect()
    flush()
    os._exit(0)


def serve() -> None:
    script = sys.argv[1]
    code = prepare(script)
    largest_output = 16 << 20
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_output, largest_output))
    timers = __import__("_signal")  # `signal` would load more modules.
    memory_unit = 1 if sys.platform == "darwin" else 1024
    # Collecting garbage would touch, and so copy, every page of ours.
    if hasattr(gc, "freeze"):
        gc.freeze()

    os.write(1, b"ready\n")
    requests = open(os.dup(0), "rb")  # noqa: SIM115
    for request in requests:
        input_file, output_file, *arguments = request[:-1].split(b"\0")
        child = os.fork()
        if child == 0:
            requests.close()
            timers.setitimer(timers.ITIMER_PROF, LONGEST_RUN)
            for stream, name, flags in [(0, input_file, os.O_RDONLY), (1, output_file, os.O_WRONLY)]:
                opened = os.open(name, flags)
                os.dup2(opened, stream)
                os.close(opened)
            sys.argv = [script, *map(os.fsdecode, arguments)]
            try:
                run(code, script)
            finally:
                os._exit(1)
        _, status, used = os.wait4(child, 0)
        microseconds = (used.ru_utime + used.ru_stime) * 1e6
        os.write(1, b"ended %d %d %d\n" % (status, microseconds, used.ru_maxrss * memory_unit))


serve()
