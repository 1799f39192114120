package dev.propolis.internal.scan;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import dev.propolis.spi.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The rules of a scan, by id in any letter case. */
public final class Rules {
  private final Map<String, Rule> byId = new HashMap<>();

  public Rules(List<Rule> rules) {
    for (Rule rule : rules) {
      if (byId.put(rule.id().toLowerCase(Locale.ROOT), rule) != null) {
        throw new PropolisException(
            ErrorCode.INVALID_SETTING,
            "There is already a rule " + rule.id() + ". Give yours another id.");
      }
    }
  }

  Rule get(String id) {
    Rule rule = byId.get(id.toLowerCase(Locale.ROOT));
    if (rule == null) {
      throw new PropolisException(
          ErrorCode.UNKNOWN_RULE,
          "There is no rule "
              + id
              + "."
              + Wording.suggestion(id, byId.values().stream().map(Rule::id).toList()));
    }
    return rule;
  }

  /** The id as its rule spells it, or as given if there is no such rule. */
  String spelling(String id) {
    Rule rule = byId.get(id.toLowerCase(Locale.ROOT));
    return rule == null ? id : rule.id();
  }
}
