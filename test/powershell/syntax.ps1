# For each script in a JSON list: the ids of its parse errors, and where each command and its elements start and end.
using namespace System.Management.Automation.Language
param($From, $To)

$results = foreach ($text in [Text.Json.JsonSerializer]::Deserialize[string[]]([IO.File]::ReadAllText($From))) {
  $errors = $null
  $tree = [Parser]::ParseInput($text, [ref] $null, [ref] $errors)
  $commands = foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true)) {
    @(foreach ($element in $command.CommandElements) { "$($element.Extent.StartOffset)-$($element.Extent.EndOffset)" }) -join ' '
  }
  @{ errors = @(foreach ($fault in $errors) { $fault.ErrorId }); commands = @($commands) }
}
ConvertTo-Json @($results) -Depth 3 -Compress | Set-Content $To
