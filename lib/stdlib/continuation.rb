# frozen_string_literal: true

# Frames live on the native stack and are never copied, so there are no continuations. Libraries that can do without
# them rescue this.
raise LoadError, "continuation (Kernel#callcc) is not implemented in Rutile; use Fiber instead"
