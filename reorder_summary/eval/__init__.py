"""The coherence metric, ordering metrics and significance."""
