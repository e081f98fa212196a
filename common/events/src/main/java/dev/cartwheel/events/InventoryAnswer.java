package dev.cartwheel.events;

/** What inventory-service tells order-service. */
public sealed interface InventoryAnswer extends Event permits InventoryReply, EarmarkReply {}
