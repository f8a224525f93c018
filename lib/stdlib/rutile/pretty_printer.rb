# frozen_string_literal: true

module Rutile
  # Lays objects out for Kernel#pp.
  #
  # An object is first described as a layout: a String, a Gap where a line may end, or a Group of layouts. A Group stays
  # on one line if that fits, together with whatever must follow it; otherwise each of its own Gaps ends a line.
  class PrettyPrinter
    WIDTH = 79

    Gap = Struct.new(:text)
    Group = Struct.new(:indent, :parts, :width)
    SPACE = Gap.new(" ")
    JOINT = Gap.new("")
    private_constant :Gap, :Group, :SPACE, :JOINT

    def initialize
      @enclosing = {}.compare_by_identity
      @lines = [+""]
    end

    def format(object)
      write(group(0, layout_of(object)), 0, 0)
      "#{@lines.join("\n")}\n"
    end

    private

    def layout_of(object)
      if object.respond_to?(:pretty_print)
        raise NotImplementedError, "pp of an object with its own pretty_print is not implemented in Rutile yet"
      end

      case object
      when String then string_layout(object)
      when Array then list(object, "[", "]") { object.map { layout_of(it) } }
      when Hash then list(object, "{", "}") { object.map { |key, value| pair_layout(key, value) } }
      when Set then list(object, "#{object.class}[", "]") { object.map { layout_of(it) } }
      when Struct then record(object, "#<struct #{object.class.name}", ":...>", object.to_h)
      when Data then record(object, "#<data #{object.class.name}".rstrip, ":...>", object.to_h)
      else object_layout(object)
      end
    end

    def string_layout(string)
      lines = string.lines
      lines.size > 1 ? group(0, *separated(lines.map(&:inspect), " +")) : string.inspect
    end

    def pair_layout(key, value)
      label = key.is_a?(Symbol) ? [{ key => 0 }.inspect[1...-3]] : [layout_of(key), " =>"]
      group(0, *label, group(1, SPACE, layout_of(value)))
    end

    def object_layout(object)
      return object.inspect unless Kernel.instance_method(:method).bind_call(object, :inspect).owner == Kernel

      variables = object.instance_variables.sort.to_h { [it, object.instance_variable_get(it)] }
      record(object, Kernel.instance_method(:to_s).bind_call(object).chop, " ...>", variables)
    end

    def list(object, opening, closing)
      unless_recursive(object, "#{opening}...#{closing}") { group(1, opening, *separated(yield, ","), closing) }
    end

    def record(object, opening, ellipsis, fields)
      unless_recursive(object, opening + ellipsis) do
        parts = fields.flat_map { |name, value| [",", SPACE, "#{name}=", group(1, JOINT, layout_of(value))] }
        group(1, opening, *parts.drop(1), ">")
      end
    end

    def unless_recursive(object, placeholder)
      return placeholder if @enclosing.key?(object)

      @enclosing[object] = true
      yield.tap { @enclosing.delete(object) }
    end

    def separated(layouts, separator) = layouts.flat_map { [separator, SPACE, it] }.drop(2)
    def group(indent, *parts) = Group.new(indent, parts, parts.sum { width_of(it) })

    def width_of(layout)
      case layout
      when Group then layout.width
      when Gap then layout.text.size
      else layout.size
      end
    end

    # `following` is the width of the text that must come after the group on its last line.
    def write(group, indent, following)
      breaks = @lines.last.size + group.width + following > WIDTH
      indent += group.indent
      group.parts.each_with_index do |part, index|
        case part
        when Group then write(part, indent, text_after(group.parts, index, following))
        when Gap then breaks ? @lines << (" " * indent) : @lines.last << part.text
        else @lines.last << part
        end
      end
    end

    def text_after(parts, index, following)
      width = 0
      width += parts[index].size while parts[index += 1].is_a?(String)
      index == parts.size ? width + following : width
    end
  end
end
