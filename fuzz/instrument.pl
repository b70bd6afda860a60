#!/usr/bin/env perl
# Rewrites C++ files in place, so that each check in them can be weakened or disabled at run time.
# Prints one line for each mutant: its number, its place, what it does and the check's text.
# usage: instrument.pl FILE...
use strict;
use warnings;

my ($count, $file, $text, $code, @insertions) = (0);
my $group = qr/(\((?:[^()]++|(?-1))*\))/;

# The range with whatever is inside brackets blanked out.
sub outer_level {
  my ($from, $to) = @_;
  my $depth = 0;
  return join '', map {
    $depth-- if /[)\]}]/;
    my $kept = $depth > 0 ? '_' : $_;
    $depth++ if /[(\[{]/;
    $kept;
  } split //, substr($code, $from, $to - $from);
}

sub source {
  my ($from, $to) = @_;
  return substr($text, $from, $to - $from) =~ s/\s+/ /gr =~ s/^ | $//gr;
}

sub mutant {
  my ($action, $from, $to, $context) = @_;
  my $line = 1 + (substr($text, 0, $from) =~ tr/\n//);
  print join("\t", ++$count, "$file:$line", $action, source($from, $to) . ($context // '')), "\n";
  return $count;
}

sub wrap {
  my ($from, $to, $before, $after) = @_;
  push @insertions, [$from, $from - $to, $before], [$to, $from - $to - 1e9, $after];
}

# The operands of a chain of && or of ||, or else the whole range.
sub operands {
  my ($from, $to, $operator) = @_;
  my $level = outer_level($from, $to);
  return [$from, $to] if $level =~ /\?/ || ($operator eq '&&' && $level =~ /\|\|/);
  my ($start, @parts) = ($from);
  while ($level =~ /\Q$operator/g) {
    push @parts, [$start, $from + $-[0]];
    $start = $from + $+[0];
  }
  return @parts, [$start, $to];
}

# A condition that must hold: one mutant lets it fail, and one lets a comparison be off by one.
sub demand {
  my ($from, $to) = @_;
  my $after = ')';
  my $level = outer_level($from, $to);
  if ($level !~ /\|\||\?|[=!]=/ && source($from, $to) !~ /\+\+|\+=/ && $level =~ /\s([<>])(=?)\s/) {
    my ($sign, $or_equal, $at, $past) = ($1, $2, $from + $-[0], $from + $+[0]);
    my ($small, $large) = (source($from, $at), source($past, $to));
    ($small, $large) = ($large, $small) if $sign eq '>';
    $after .= " || (std::uint64_t($small) == std::uint64_t($large)" . ($or_equal ? ' + 1' : '');
    $after .= ' && mutation::is_on(' . mutant('weaken', $from, $to) . '))';
  }
  wrap($from, $to, ' ((', "$after || mutation::is_on(" . mutant('disable', $from, $to) . '))');
}

sub first_argument {
  my ($from, $to) = @_;
  return ($from, outer_level($from, $to) =~ /,/ ? $from + $-[0] : $to);
}

sub instrument {
  while ($code =~ /(?<!void )\brequire$group/g) {
    my ($from, $to) = first_argument($-[1] + 1, $+[1] - 1);
    if ($file =~ /decoder\.hpp/ && source($from, $to) eq 'value < bound') {
      wrap($from, $to, '', ' || (value == bound && mutation::is_on(mutation::caller))'
          . ' || mutation::is_on(mutation::caller + 1)');
    } else {
      demand(@$_) for operands($from, $to, '&&');
    }
  }
  while ($code =~ /\.below(?:<[\w:]+>)?$group/g) {
    my @arguments = ($-[1] + 1, $+[1] - 1);
    my $number = mutant('weaken bound', @arguments);
    mutant('disable bound', @arguments);
    wrap(first_argument(@arguments), "mutation::from($number, ", ')');
  }
  while ($code =~ /(\w*)\}?\.check$group/g) {
    my ($name, @value) = ($1, $-[2] + 1, $+[2] - 1);
    wrap(@value, 'mutation::from(' . mutant('lift limit', @value, " ($name)") . ', ', ')');
  }
  # Readers refuse by throwing. The kernel and the checker also do so by skipping or saying no.
  my $judges = $file !~ m{trusted/(games|language|text)/};
  my $refusal = qr/throw\b|[\w.\[\]>()-]*\bfail(?:_at)?\(/;
  $refusal = qr/$refusal|continue;|return (?:false|std::nullopt);/ if $judges;
  while ($code =~ /\bif $group\s*(?:\[\[unlikely\]\]\s*)?\{?\s*$refusal/g) {
    my ($from, $to) = ($-[1] + 1, $+[1] - 1);
    next if outer_level($from, $to) =~ /;| = / || $file =~ /error\.hpp/;
    for my $part (operands($from, $to, '||')) {
      my $number = $file =~ /limits\.hpp/ ? 'mutation::caller' : mutant('skip guard', @$part);
      wrap(@$part, '((', ") && !mutation::is_on($number))");
    }
  }
  while ($judges && $code =~ /\breturn ([^;{}]*&&[^;{}]*);/g) {
    my @parts = operands($-[1], $+[1], '&&');
    if (@parts > 1) { demand(@$_) for @parts }
  }
}

local $/;
for my $path (@ARGV) {
  open my $in, '<', ($file = $path) or die "$path: $!\n";
  $text = <$in>;
  $code = $text =~ s{//[^\n]*|/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)+'}{'_' x length $&}gesr;
  @insertions = ();
  instrument();
  # From the end back, so that the offsets stay right.
  substr($text, $_->[0], 0) = $_->[2] for sort { $b->[0] <=> $a->[0] || $b->[1] <=> $a->[1] } @insertions;
  open my $out, '>', $path or die "$path: $!\n";
  print $out $text;
}
