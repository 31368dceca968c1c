/** The saved model, as docs/model-format.md lays it out. Internal: it may change in any release. */
package localsvm.core.format;
