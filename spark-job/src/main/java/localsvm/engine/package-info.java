/** The Spark stages: survey, plan, route, train, score, diagnose and save. Internal: it may change in any release. */
package localsvm.engine;
