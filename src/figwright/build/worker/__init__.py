"""What runs in a worker process. Only this imports a kind, numpy or pydantic."""
