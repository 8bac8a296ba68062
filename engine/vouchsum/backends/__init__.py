"""The LLM client and the local models."""
