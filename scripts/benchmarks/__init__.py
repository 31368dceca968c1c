"""The benchmark. It needs only the standard library; peers, plots and generated data run in child processes."""
