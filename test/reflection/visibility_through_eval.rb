class Account
  eval "private"
  def after_eval; end
  eval "private; def inside_eval; end"
  binding.eval("private")
  def after_binding; end
end
p Account.public_instance_methods(false), Account.private_instance_methods(false).sort
