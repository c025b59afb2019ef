import socket
import subprocess

from tests.server import COMMAND, ENVIRONMENT


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, env=ENVIRONMENT, timeout=60)


def test_a_port_in_use_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = run("--port", port, "--data-dir", tmp_path)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert f"Cannot listen on 127.0.0.1 port {port}" in result.stderr


def test_an_unusable_data_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    result = run("--data-dir", tmp_path / "file" / "data")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "Cannot use the data folder" in result.stderr
