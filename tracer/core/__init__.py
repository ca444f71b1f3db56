"""The sheet that records a method's working, the expressions and numbers written on it, and the parser."""
