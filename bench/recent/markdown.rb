# frozen_string_literal: true

# Turns Markdown into a tree of nodes of many classes, then walks that with visitors.

require_relative "../harness/harness"

class Node
  attr_reader :children

  def initialize(children = []) = @children = children
  def accept(visitor) = visitor.send(:"visit_#{kind}", self)
  def kind = @kind ||= self.class.name.downcase

  def each_node(&block)
    yield self
    children.each { it.each_node(&block) }
  end
end

class Text < Node
  attr_reader :text

  def initialize(text)
    super()
    @text = text
  end
end

class Heading < Node
  attr_reader :level

  def initialize(level, children)
    super(children)
    @level = level
  end
end

class Link < Node
  attr_reader :target

  def initialize(target, children)
    super(children)
    @target = target
  end
end

%w[Document Paragraph List Item Strong Emphasis Code].each { Object.const_set(it, Class.new(Node)) }

def inline(text)
  text.split(/(\*\*.+?\*\*|\*.+?\*|`.+?`|\[.+?\]\(.+?\))/).reject(&:empty?).map do |piece|
    case piece
    when /\A\*\*(.+)\*\*\z/ then Strong.new(inline(Regexp.last_match(1)))
    when /\A\*(.+)\*\z/ then Emphasis.new(inline(Regexp.last_match(1)))
    when /\A`(.+)`\z/ then Code.new([Text.new(Regexp.last_match(1))])
    when /\A\[(.+)\]\((.+)\)\z/ then Link.new(Regexp.last_match(2), inline(Regexp.last_match(1)))
    else Text.new(piece)
    end
  end
end

def block(lines)
  first = lines.first
  return Heading.new(first[/#+/].size, inline(first.sub(/#+ /, ""))) if first.start_with?("#")
  return List.new(lines.map { Item.new(inline(it.delete_prefix("- "))) }) if first.start_with?("- ")

  Paragraph.new(inline(lines.map(&:strip).join(" ")))
end

class Html
  ESCAPES = { "&" => "&amp;", "<" => "&lt;", ">" => "&gt;" }.freeze

  { document: "main", paragraph: "p", list: "ul", item: "li", strong: "b",
    emphasis: "i", code: "code" }.each do |kind, name|
    define_method(:"visit_#{kind}") { |node| tag(name, node) }
  end

  def visit_text(node) = node.text.gsub(/[&<>]/, ESCAPES)
  def visit_heading(node) = tag("h#{node.level}", node)
  def visit_link(node) = tag("a", node, href: node.target)

  private

  def tag(name, node, **attributes)
    content = node.children.map { it.accept(self) }.join
    "<#{name}#{attributes.map { |key, value| %( #{key}="#{value}") }.join}>#{content}</#{name}>"
  end
end

SOURCE = Array.new(1200) do |n|
  "## Part #{n}\n\nSome *light* and **heavy #{n}** text with `a < b` in it,\nand [a link](/page/#{n}) & more.\n\n" \
    "- first *item*\n- second item\n- [third](#top)\n"
end.join("\n")

run_benchmark do
  document = Document.new(SOURCE.split(/\n{2,}/).map { block(it.lines(chomp: true)) })
  kinds = Hash.new(0)
  document.each_node { kinds[it.kind] += 1 }
  [document.accept(Html.new).size, kinds]
end
