package dev.propolis.kerberos;

import dev.propolis.kerberos.KerberosException.Reason;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** The tickets of one identity. Whoever first needs one past half its life fetches the next. */
final class TicketCache {
  private static final int MAX_TRUST_STEPS = 10;

  private record Held(Ticket ticket, Instant renewAt) {}

  private final Map<Principal, Held> held = new ConcurrentHashMap<>();
  private final ReentrantLock fetching = new ReentrantLock();
  private final Login login;
  private final Krb5Conf conf;
  private final Exchanges exchanges;
  private final Clock clock;
  private final Principal homeService;

  TicketCache(Login login, Krb5Conf conf, Exchanges exchanges, Clock clock) {
    this.login = login;
    this.conf = conf;
    this.exchanges = exchanges;
    this.clock = clock;
    this.homeService = Principal.ticketGranting(login.user().realm(), login.user().realm());
  }

  Ticket ticketGrantingTicket(Deadline deadline) {
    return current(homeService, deadline, () -> login.attempt(deadline));
  }

  Ticket serviceTicket(Principal service, Deadline deadline) {
    return current(service, deadline, () -> fetch(service, deadline));
  }

  void clear() {
    held.clear();
  }

  private Ticket current(Principal service, Deadline deadline, Supplier<Ticket> fetch) {
    Held known = held.get(service);
    if (known != null && clock.instant().isBefore(known.renewAt())) {
      return known.ticket();
    }
    if (known == null || !isValid(known)) {
      awaitTurn(deadline);
    } else if (!fetching.tryLock()) {
      return known.ticket();
    }
    try {
      return renew(service, fetch);
    } finally {
      fetching.unlock();
    }
  }

  private Ticket renew(Principal service, Supplier<Ticket> fetch) {
    Held known = held.get(service);
    if (known != null && clock.instant().isBefore(known.renewAt())) {
      return known.ticket();
    }
    try {
      return hold(service, fetch.get());
    } catch (KerberosException e) {
      // The rest of the old ticket's life bridges a KDC's restart, or a keytab being replaced.
      if (known != null && isValid(known)) {
        return hold(service, known.ticket());
      }
      throw e;
    }
  }

  private Ticket hold(Principal service, Ticket ticket) {
    Instant now = clock.instant();
    held.put(
        service, new Held(ticket, now.plus(Duration.between(now, ticket.expiry()).dividedBy(2))));
    return ticket;
  }

  private boolean isValid(Held known) {
    return clock.instant().isBefore(known.ticket().expiry());
  }

  private Ticket fetch(Principal service, Deadline deadline) {
    Ticket granting = ticketGrantingTicket(deadline);
    try {
      return fetch(service, granting, deadline);
    } catch (KerberosException e) {
      if (e.reason() != Reason.LOGIN_REJECTED) {
        throw e;
      }
      // A KDC whose own key has changed refuses the tickets that it gave out before.
      return fetch(service, hold(homeService, login.attempt(deadline)), deadline);
    }
  }

  private Ticket fetch(Principal service, Ticket home, Deadline deadline) {
    Ticket granting = home;
    int steps = 0;
    for (String realm : conf.trustPath(homeService.realm(), service.realm())) {
      while (!granting.service().grantingRealm().equals(realm)) {
        Principal next = Principal.ticketGranting(realm, granting.service().grantingRealm());
        if (++steps > MAX_TRUST_STEPS) {
          throw Refusals.unknownService(next);
        }
        granting = exchanges.ticketFor(next, granting, deadline);
      }
    }
    return exchanges.ticketFor(service, granting, deadline);
  }

  private void awaitTurn(Deadline deadline) {
    try {
      if (fetching.tryLock(deadline.nanosLeft(), TimeUnit.NANOSECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KerberosException(
          Reason.KDC_UNREACHABLE, "Interrupted while waiting for a Kerberos ticket.", e);
    }
    throw new KerberosException(
        Reason.KDC_UNREACHABLE,
        "No KDC gave %s a ticket in time. Check that the KDCs in the krb5.conf can be reached."
            .formatted(login.user()));
  }
}
