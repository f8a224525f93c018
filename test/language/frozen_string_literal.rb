# frozen_string_literal: true

def text = "same"
p text.frozen?, text.equal?("same"), ("a" "b").frozen?, "#{1}".frozen?, eval('"a"').equal?(text)
