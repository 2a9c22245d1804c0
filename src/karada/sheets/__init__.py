"""Character sheets, a module for each outside format."""

from karada.inputs.declare import loose, required
from karada.inputs.kinds import Choice

FORMAT = loose("to", required(Choice("format", ["ccfolia", "udonarium", "palette", "toml"])))
