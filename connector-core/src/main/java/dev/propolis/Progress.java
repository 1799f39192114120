package dev.propolis;

/**
 * How far a job has come.
 *
 * @param tablesDone the tables finished
 * @param tableCount the tables in all; 0 until they have been listed
 * @param rowsRead the rows decoded so far, in all tables
 * @param fraction an estimate of the work done, from 0 to 1
 */
public record Progress(int tablesDone, int tableCount, long rowsRead, double fraction) {}
