"""The cache of compiled kernels, with a stand-in for the compiler that counts its calls."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.programs import run_python

from jax_specialops._cuda import cache, compiling, nvrtc


@pytest.fixture
def compiles(monkeypatch, tmp_path):
    calls = []

    def compile_source(source, headers, options, architecture):
        calls.append(source)
        time.sleep(0.01)  # Lets another thread in.
        return f"{source} for {architecture}".encode()

    monkeypatch.setenv("SPECIALOPS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(nvrtc, "compile_source", compile_source)
    monkeypatch.setattr(cache, "_images", {})
    return calls


def as_a_new_process(source="a", architecture="sm_90"):
    cache._images.clear()
    return cache.compiled(source, architecture)


def test_threads_share_one_compilation_and_a_new_process_reads_it(compiles):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(cache.compiled, ["a"] * 8, ["sm_90"] * 8)) == {b"a for sm_90"}
    assert as_a_new_process() == b"a for sm_90"
    assert compiles == ["a"]
    assert len(list(cache.directory().iterdir())) == 1


def test_the_key_holds_source_architecture_headers_and_compiler(compiles, monkeypatch):
    as_a_new_process()
    assert as_a_new_process(source="b") == b"b for sm_90"
    assert as_a_new_process(architecture="sm_80") == b"a for sm_80"
    monkeypatch.setattr(cache, "_headers_digest", lambda: "other headers")
    as_a_new_process()
    monkeypatch.setattr(nvrtc, "identity", lambda: "another compiler")
    as_a_new_process()
    assert len(compiles) == 5


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"?"])
def test_a_damaged_file_costs_one_compilation(compiles, damage):
    as_a_new_process()
    (path,) = cache.directory().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert as_a_new_process() == as_a_new_process() == b"a for sm_90"
    assert len(compiles) == 2


def test_another_kernels_file_is_not_taken_for_this_one(compiles):
    as_a_new_process("a")
    (first,) = cache.directory().iterdir()
    as_a_new_process("b")
    (second,) = set(cache.directory().iterdir()) - {first}
    second.replace(first)
    assert as_a_new_process("a") == b"a for sm_90"


def test_a_cache_that_cannot_be_written_leaves_the_one_in_memory(compiles):
    cache.directory().write_text("a file, where even root cannot make a folder")
    assert cache.compiled("a", "sm_90") == cache.compiled("a", "sm_90") == b"a for sm_90"
    assert len(compiles) == 1


def test_a_failed_write_leaves_nothing_behind(compiles, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError("no space left on device")

    monkeypatch.setattr(cache.Path, "write_bytes", fill_the_disk)
    assert as_a_new_process() == b"a for sm_90"
    assert not list(cache.directory().iterdir())


@pytest.mark.parametrize(
    ("variable", "value", "folder"),
    [
        ("SPECIALOPS_CACHE_DIR", "~/kernels", "home/kernels"),
        ("SPECIALOPS_CACHE_DIR", "kernels", "kernels"),
        ("XDG_CACHE_HOME", "{}/shared", "shared/jax_specialops"),
        ("XDG_CACHE_HOME", "~/caches", "home/caches/jax_specialops"),
        ("XDG_CACHE_HOME", "relative", "home/.cache/jax_specialops"),
        ("XDG_CACHE_HOME", "", "home/.cache/jax_specialops"),
    ],
)
def test_where_the_files_go(compiles, monkeypatch, tmp_path, variable, value, folder):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SPECIALOPS_CACHE_DIR")
    monkeypatch.setenv(variable, value.format(tmp_path))
    as_a_new_process()
    assert [path.parent for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / folder]


def test_the_files_used_longest_ago_make_room_and_no_other_file_does(compiles, monkeypatch):
    monkeypatch.setenv("SPECIALOPS_CACHE_MB", "0.0001")
    for age, source in enumerate("ab"):
        as_a_new_process(source)
        os.utime(cache.directory() / cache._key(source, "sm_90"), (age, age))
    (cache.directory() / "notes.txt").write_text("x" * 1000)
    as_a_new_process("a")
    as_a_new_process("c")
    assert [cache.is_stored(source, "sm_90") for source in "abc"] == [True, False, True]
    assert (cache.directory() / "notes.txt").exists()
    monkeypatch.setenv("SPECIALOPS_CACHE_MB", "1GB")
    with pytest.raises(ValueError, match="SPECIALOPS_CACHE_MB must be a number"):
        as_a_new_process("d")


def test_a_long_wait_is_announced_once(compiles, monkeypatch, caplog):
    monkeypatch.setattr(compiling, "_unsaid", threading.Lock())
    monkeypatch.setattr(compiling, "_SECONDS_BEFORE_A_WORD", 60)
    compiling.image("quick", "sm_90")
    assert not caplog.records
    monkeypatch.setattr(compiling, "_SECONDS_BEFORE_A_WORD", 0)
    assert [compiling.image(source, "sm_90") for source in "ab"] == [b"a for sm_90", b"b for sm_90"]
    assert ["precompile" in record.message for record in caplog.records] == [True]


def test_many_processes_fill_and_evict_one_folder_together(tmp_path):
    program = """
import os
from jax_specialops._cuda import cache, nvrtc
nvrtc.compile_source = lambda source, *_: source.encode() * 10_000
cache.compiled("", "sm_90")
for _ in range(100):
    if not os.fork():
        sources = [str(i % 10) for i in range(os.getpid(), os.getpid() + 10)]
        os._exit(any(cache.compiled(s, "sm_90") != s.encode() * 10_000 for s in sources))
assert not any(os.wait()[1] for _ in range(100))
"""
    settings = {"SPECIALOPS_CACHE_DIR": str(tmp_path), "SPECIALOPS_CACHE_MB": "0.05"}
    run_python("-c", program, env=os.environ | settings)
    assert 0 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 0.05 * 2**20
