"""The plain values that solid2d takes and returns.

The extension fills the dataclasses in the order of their fields, and a Literal's words are in the order of the C++
enum's values.
"""
