"""The parts of `tools/drop-in`."""
