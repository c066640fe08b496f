def revise(winner, pool, reading):
    return winner["text"], []
