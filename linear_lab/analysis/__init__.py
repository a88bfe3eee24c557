"""Mathematics beyond the lectures: separability, the best line, spans and error surfaces."""
