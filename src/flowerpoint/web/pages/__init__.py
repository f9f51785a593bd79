"""Internal. The pages: they render the kernel's views and decisions, and know no rules."""
