import json
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
import transformers

import tiny
from laysumm.config.systems import Llm
from laysumm.errors import InputError
from laysumm.llm.client import Client
from laysumm.llm.request import Request


def client(tmp_path, **settings):
    return Client(Llm(**settings), tmp_path, tmp_path / "cache")


@pytest.fixture
def server():
    """Echoes each prompt. `refuse` maps a prompt to the statuses that it gets first."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            prompt = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][0]["content"]
            mock.asked.append(prompt)
            mock.keys.add(self.headers["Authorization"])
            mock.running.append(prompt)
            mock.most_at_once = max(mock.most_at_once, len(mock.running))
            time.sleep(0.03)
            mock.running.remove(prompt)
            status = mock.refuse[prompt].pop() if mock.refuse.get(prompt) else 200
            good = {"choices": [{"message": {"role": "assistant", "content": prompt}}]}
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(json.dumps(good if status == 200 else {"error": self.headers["Authorization"]}).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.asked, mock.running, mock.keys, mock.refuse, mock.most_at_once = [], [], set(), {}, 0
        mock.settings = {"model": "echo", "url": f"http://127.0.0.1:{mock.server_port}/v1"}
        threading.Thread(target=mock.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield mock
        mock.shutdown()


def test_requests_are_bounded_retried_and_asked_once(tmp_path, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    server.refuse["3"] = [503, 429]
    prompts = [str(number % 12) for number in range(24)]
    assert client(tmp_path, **server.settings, concurrency=3).ask([Request(text, 9) for text in prompts]) == prompts
    assert len(server.asked) == 12 + 2
    assert 1 < server.most_at_once <= 3
    assert server.keys == {"Bearer no-key"}


def test_a_failure_loses_no_reply_and_shows_no_key(tmp_path, server, monkeypatch):
    monkeypatch.setenv("LAYSUMM_API_KEY", "hunter2")
    server.refuse["5"] = [500, 500]
    requests, llm = (
        [Request(str(number), 9) for number in range(30)],
        client(tmp_path, **server.settings, retries=1, concurrency=2),
    )
    with pytest.raises(InputError, match="gave no reply") as error:
        llm.ask(requests)
    assert "hunter2" not in str(error.value)
    assert server.keys == {"Bearer hunter2"}
    assert llm.ask(requests) == [request.prompt for request in requests]
    assert len(server.asked) == 30 + 2


def test_reasoning_is_not_part_of_the_answer(tmp_path, server):
    prompts = ["<think>Hm.\nSo.</think>\n Yes.", "Hm.</think>No.", "<think>Out of tokens"]
    assert client(tmp_path, **server.settings).ask([Request(text, 9) for text in prompts]) == ["Yes.", "No.", ""]


def test_local_samples_depend_on_their_seed_and_not_on_the_batch(tmp_path, models, monkeypatch):
    monkeypatch.setattr("laysumm.llm.local.compute_dtype", lambda _: torch.float32)
    requests = [Request(prompt, 12, 1.0, seed) for prompt, seed in [("Hello", 1), ("Hello", 2), ("A longer prompt", 1)]]
    together, alone = (
        client(tmp_path / str(n), model=str(models.chat_model), concurrency=n).ask(requests) for n in (3, 1)
    )
    assert together == alone
    assert len(set(together)) == 3
    with pytest.raises(InputError, match="reads 2048 tokens"):
        client(tmp_path, model=str(models.chat_model)).ask([Request("Hello", 2048)])


def test_a_local_encoder_decoder_gives_stock_text(tmp_path, monkeypatch):
    monkeypatch.setattr("laysumm.llm.local.compute_dtype", lambda _: torch.float32)
    config = transformers.T5Config(
        vocab_size=len(tiny.vocabulary()),
        d_model=16,
        d_kv=8,
        d_ff=16,
        num_layers=1,
        num_heads=2,
        decoder_start_token_id=5,
    )
    model = tiny.fill(transformers.T5ForConditionalGeneration(config))
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny.save(model, tmp_path / "t5"))
    expected = tokenizer.decode(model.generate(**tokenizer("Hello", return_tensors="pt"), max_new_tokens=8)[0, 1:])
    assert client(tmp_path, model=str(tmp_path / "t5")).ask([Request("Hello", 8)]) == [expected.strip()]


def test_a_real_server_gives_the_local_model_s_reply(tmp_path, models, monkeypatch):
    monkeypatch.setattr("laysumm.llm.local.compute_dtype", lambda _: torch.float32)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    model = str(models.chat_model)
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        model,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    with subprocess.Popen(command) as process:
        try:
            for _ in range(600):
                assert process.poll() is None
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            requests = [Request(prompt, 10) for prompt in ("Cells divide.", "Why do flies sleep?")]
            served = client(tmp_path, model=model, url=f"http://127.0.0.1:{port}/v1").ask(requests)
        finally:
            process.kill()
    assert all(served)
    assert served == client(tmp_path, model=model).ask(requests)


def test_a_local_model_decides_by_its_yes_and_no_logits(tmp_path, models, monkeypatch):
    monkeypatch.setattr("laysumm.llm.local.compute_dtype", lambda _: torch.float32)
    model = transformers.AutoModelForCausalLM.from_pretrained(models.chat_model)
    tokenizer = transformers.AutoTokenizer.from_pretrained(models.chat_model)
    questions, expected = [row["title"] for row in tiny.example_rows("train")], []
    for question in questions:
        chances = model(tokenizer(f"<s>{question}</s><s>", add_special_tokens=False, return_tensors="pt").input_ids)
        yes, no = (chances.logits[0, -1].exp()[tokenizer.convert_tokens_to_ids(list(w))].sum() for w in ("yY", "nN"))
        expected.append(bool(yes > no))
    assert client(tmp_path, model=str(models.chat_model)).decide(questions) == expected
    assert set(expected) == {True, False}


def test_a_server_s_decision_is_read_and_never_guessed(tmp_path, server):
    replies = {
        "Yes": True,
        "<think>Yes?</think>\n\n**No**, it is a city.": False,
        "Answer: yes.": True,
        "No way to tell.": None,
        "Yes/no": None,
        "Nothing": None,
        "<think>Yes, but": None,
    }
    assert client(tmp_path, **server.settings).decide(list(replies)) == list(replies.values())
