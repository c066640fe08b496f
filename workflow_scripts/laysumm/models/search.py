"""Beam search and sampling. Both return token ids, without <s> and </s>."""

import torch

from laysumm.models.decoder import Decoder, Limits
from laysumm.models.graph import Graph
from laysumm.models.summariser import Summariser

Tokens = list[int]


@torch.inference_mode()
def beam_search(
    model: Summariser,
    sources: list[Tokens],
    limits: Limits,
    beams: int,
    length_penalty: float,
    graphs: Graph | None = None,
) -> list[Tokens]:
    """The best hypothesis for each source. A search ends once `beams` hypotheses have; one beam is greedy."""
    decoder = Decoder(model, sources, beams, limits, graphs)
    finished: list[list[tuple[float, Tokens]]] = [[] for _ in sources]
    articles = list(range(len(sources)))
    scores = torch.full((len(sources), beams), -1e9, device=model.device)
    scores[:, 0] = 0  # all beams start alike, so only one may grow
    while articles:
        # Twice the beams, so that enough go on even if every beam ends here.
        log_probs, tokens = decoder.forbid(decoder.logits().log_softmax(1, dtype=torch.float32)).topk(2 * beams)
        totals, places = (scores.view(-1, 1) + log_probs).view(len(articles), -1).topk(2 * beams)
        tokens = tokens.view(len(articles), -1).gather(1, places)
        parents = places // (2 * beams) + torch.arange(len(articles), device=model.device)[:, None] * beams
        ends = (tokens == model.config.eos_token_id) | (decoder.written + 1 == limits.max_tokens)
        for row, rank in ends[:, :beams].nonzero().tolist():
            score = float(totals[row, rank]) / (decoder.written + 2) ** length_penalty
            finished[articles[row]].append((score, decoder.summary(int(parents[row, rank]), int(tokens[row, rank]))))
        scores, going_on = totals.masked_fill(ends, -torch.inf).topk(beams)
        decoder.follow(parents.gather(1, going_on).flatten())
        decoder.append(tokens.gather(1, going_on).flatten())
        still_open = [len(finished[article]) < beams for article in articles]
        if not all(still_open):
            kept = torch.tensor(still_open, device=model.device)
            decoder.keep(kept.repeat_interleave(beams))
            scores, articles = scores[kept], [article for article in articles if len(finished[article]) < beams]
    return [max(hypotheses)[1] for hypotheses in finished]


@torch.inference_mode()
def sample(
    model: Summariser,
    sources: list[Tokens],
    limits: Limits,
    temperatures: list[float],
    top_k: int,
    seeds: list[int],
    graphs: Graph | None = None,
) -> list[list[Tokens]]:
    """One sample a temperature for each source. A source's draws come from its own seed, whatever the batch."""
    count = len(temperatures)
    decoder = Decoder(model, sources, count, limits, graphs)
    shape = (count, model.max_target_tokens)
    draws = torch.cat([torch.rand(shape, generator=torch.Generator().manual_seed(seed)) for seed in seeds])
    draws, heat = draws.to(model.device), torch.tensor(temperatures * len(sources), device=model.device)
    samples: list[Tokens] = [[] for _ in draws]
    while len(live := decoder.live.index):
        logits, options = decoder.forbid(decoder.logits()).topk(min(top_k, model.config.vocab_size))
        cumulative = (logits.float() / heat[live, None]).softmax(1).cumsum(1)
        choice = (cumulative < draws[live, decoder.written, None] * cumulative[:, -1:]).sum(1, keepdim=True)
        tokens = options.gather(1, choice).squeeze(1)
        ends = (tokens == model.config.eos_token_id) | (decoder.written + 1 == limits.max_tokens)
        ended = ends.nonzero().squeeze(1).tolist()
        for row in ended:
            samples[int(live[row])] = decoder.summary(row, int(tokens[row]))
        decoder.append(tokens)
        if ended:
            decoder.keep(~ends)
    return [samples[start : start + count] for start in range(0, len(samples), count)]
