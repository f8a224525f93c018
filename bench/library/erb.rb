# frozen_string_literal: true

require "core_cases"
require "erb"

CoreCases.run("ERB", <<~CASES) do |size|
  ERB.new(long_source).src
  ERB.new(long_source, trim_mode: "-").src
  template.result_with_hash(rows: rows)
  view.render(rows)
  rows.map { |row| ERB::Util.h(row["note"]) }
  rows.map { |row| ERB::Util.url_encode(row["note"]) }
CASES
  source = <<~HTML
    <table>
      <% rows.each do |row| %>
        <tr id="row-<%= row["id"] %>"><td><%= row["name"] %></td><td><%= ERB::Util.h(row["note"]) %></td></tr>
      <% end %>
    </table>
  HTML
  template = ERB.new(source)
  { rows: records(size), template: template, long_source: source * (size / 8),
    view: template.def_class(Object, "render(rows)").new }
end
