/** Every training setting, declared once for the params, the flags, the config file and the saved model. Internal: it may change in any release. */
package localsvm.core.settings;
