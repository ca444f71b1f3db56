"""Students with calculators. Their arithmetic and their methods share nothing with the product."""
